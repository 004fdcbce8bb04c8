//! Fault: `without_max_times` lifts the cap, on async and blocking retries alike.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
backon = "1.7.1"
reqwest = { version = "0.13.6", features = ["blocking"] }

//- src/lib.rs
use backon::{BlockingRetryable, ConstantBuilder, ExponentialBuilder, Retryable};
use reqwest::Client;

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    (|| fetch(http, url)).retry(ExponentialBuilder::default().without_max_times()).await //~ unbounded-retry
}

pub fn prices_now(url: &str) -> reqwest::Result<String> {
    let policy = ConstantBuilder::default().without_max_times();
    (|| reqwest::blocking::get(url)?.text()).retry(policy).call() //~ unbounded-retry
}
