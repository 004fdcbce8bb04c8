//! Fault: a timeout of zero is no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
curl = "0.4"

//- src/lib.rs
use std::time::Duration;

pub fn touch(url: &str) -> Result<(), curl::Error> {
    let mut easy = curl::easy::Easy::new();
    easy.url(url)?;
    easy.timeout(Duration::ZERO)?;
    easy.perform() //~ missing-deadline
}
