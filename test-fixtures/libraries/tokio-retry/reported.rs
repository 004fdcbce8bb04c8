//! Fault: jitter does not end a strategy.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", features = ["blocking"] }
tokio-retry = "0.3.2"

//- src/lib.rs
use reqwest::Client;
use tokio_retry::Retry;
use tokio_retry::strategy::{FibonacciBackoff, jitter};

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    Retry::start(FibonacciBackoff::from_millis(100).map(jitter), || fetch(http, url)).await //~ unbounded-retry
}
