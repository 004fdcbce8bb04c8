//! Fine: `take` ends the delays.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", features = ["blocking"] }
retry = "2.3.0"

//- src/lib.rs
use retry::delay::{Exponential, jitter};

pub fn prices(url: &str) -> Result<String, retry::Error<reqwest::Error>> {
    retry::retry(Exponential::from_millis(100).map(jitter).take(3), || reqwest::blocking::get(url)?.text())
}
