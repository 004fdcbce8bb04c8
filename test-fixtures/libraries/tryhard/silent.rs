//! Fine: the configuration holds the cap and the pauses.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", features = ["blocking"] }
tryhard = "0.5.2"

//- src/lib.rs
use std::time::Duration;

use reqwest::Client;
use tryhard::RetryFutureConfig;

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    let config = RetryFutureConfig::new(3).exponential_backoff(Duration::from_millis(100));
    tryhard::retry_fn(|| fetch(http, url)).with_config(config).await
}
