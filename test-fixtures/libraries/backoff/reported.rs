//! Fault: with no `max_elapsed_time` the retries never end.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
backoff = { version = "0.4.0", features = ["tokio"] }
reqwest = { version = "0.13.6", features = ["blocking"] }

//- src/lib.rs
use backoff::{ExponentialBackoff, ExponentialBackoffBuilder};
use reqwest::Client;

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    let policy = ExponentialBackoff { max_elapsed_time: None, ..Default::default() };
    backoff::future::retry(policy, || async { Ok(fetch(http, url).await?) }).await //~ unbounded-retry
}

pub fn prices_now(url: &str) -> Result<String, backoff::Error<reqwest::Error>> {
    let policy = ExponentialBackoffBuilder::new().with_max_elapsed_time(None).build();
    backoff::retry(policy, || Ok(reqwest::blocking::get(url)?.text()?)) //~ unbounded-retry
}
