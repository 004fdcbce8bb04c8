//! Fault: `max_delay_millis` limits a pause, not their number.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", features = ["blocking"] }
tokio-retry2 = "0.9.1"

//- src/lib.rs
use reqwest::Client;
use tokio_retry2::strategy::ExponentialFactorBackoff;
use tokio_retry2::{Retry, RetryError};

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    let pauses = ExponentialFactorBackoff::from_millis(100, 2.0).max_delay_millis(5_000);
    Retry::spawn(pauses, || async { fetch(http, url).await.map_err(RetryError::transient) }).await //~ unbounded-retry
}
