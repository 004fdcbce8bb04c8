//! Fault: a strategy that gives a plain duration never breaks off. One that gives a `RetryPolicy` may.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
tryhard = "0.5"

//- src/lib.rs
use std::time::Duration;

use tryhard::RetryPolicy;

fn growing(attempt: u32, _: &reqwest::Error) -> Duration {
    Duration::from_secs(attempt.min(10).into())
}

fn thrice(attempt: u32, _: &reqwest::Error) -> RetryPolicy {
    if attempt > 3 { RetryPolicy::Break } else { RetryPolicy::Delay(Duration::from_secs(1)) }
}

pub async fn fetch(http: &reqwest::Client, url: &str) {
    let _ = tryhard::retry_fn(|| http.get(url).send()).retries(u32::MAX).custom_backoff(thrice).await;
    let _ = tryhard::retry_fn(|| http.get(url).send()).retries(u32::MAX).custom_backoff(growing).await; //~ unbounded-retry
}
