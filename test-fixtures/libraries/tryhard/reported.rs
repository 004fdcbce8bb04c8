//! Fault: `u32::MAX` retries are no cap.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", features = ["blocking"] }
tryhard = "0.5.2"

//- src/lib.rs
use reqwest::Client;
use std::time::Duration;

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    let attempts = tryhard::retry_fn(|| fetch(http, url)).retries(u32::MAX); //~ unbounded-retry
    attempts.fixed_backoff(Duration::from_secs(1)).await
}
