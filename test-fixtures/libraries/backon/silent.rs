//! Fine: a policy has three retries by default, and a total delay ends one that has no count.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
backon = "1.7.1"
reqwest = { version = "0.13.6", features = ["blocking"] }

//- src/lib.rs
use std::time::Duration;

use backon::{ExponentialBuilder, FibonacciBuilder, Retryable};
use reqwest::Client;

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    (|| fetch(http, url)).retry(FibonacciBuilder::default()).notify(|error, _| eprintln!("{error}")).await
}

pub async fn rates(http: &Client, url: &str) -> reqwest::Result<String> {
    let policy =
        ExponentialBuilder::default().without_max_times().with_total_delay(Some(Duration::from_secs(20)));
    (|| fetch(http, url)).retry(policy).await
}
