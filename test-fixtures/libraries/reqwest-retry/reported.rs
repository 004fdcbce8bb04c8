//! Fault: a total retry duration cannot end an attempt that hangs.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
reqwest-middleware = "0.5"
reqwest-retry = "0.9"

//- src/lib.rs
use std::time::Duration;

use reqwest_retry::RetryTransientMiddleware;
use reqwest_retry::policies::ExponentialBackoff;

pub async fn is_up(url: &str) -> bool {
    let policy = ExponentialBackoff::builder().build_with_total_retry_duration(Duration::from_secs(30));
    let retry = RetryTransientMiddleware::new_with_policy(policy);
    let client = reqwest_middleware::ClientBuilder::new(reqwest::Client::new()).with(retry).build();
    client.get(url).send().await.is_ok() //~ missing-deadline
}
