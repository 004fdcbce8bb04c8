//! Fine: the client has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
pollster = "1"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

pub fn ping() -> bool {
    let client = pollster::block_on(async { reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap() });
    pollster::block_on(client.get("http://localhost/ping").send()).is_ok()
}
