//! Fault: the delays never run out.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", features = ["blocking"] }
retry = "2.3.0"

//- src/lib.rs
use retry::delay::Fixed;

pub fn prices(url: &str) -> Result<String, retry::Error<reqwest::Error>> {
    retry::retry(Fixed::from_millis(100), || reqwest::blocking::get(url)?.text()) //~ unbounded-retry
}
