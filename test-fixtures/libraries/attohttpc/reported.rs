//! Fault: the default read timeout is lifted, and no total takes its place.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
attohttpc = "0.32"

//- src/lib.rs
use std::time::Duration;

pub fn is_up(url: &str) -> bool {
    attohttpc::head(url).read_timeout(Duration::MAX).send().is_ok() //~ missing-deadline
}
