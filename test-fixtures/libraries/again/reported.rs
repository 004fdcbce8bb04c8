//! Fault: so many retries are no cap.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
again = "0.1"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

pub async fn ping(client: &reqwest::Client) -> bool {
    let policy = again::RetryPolicy::fixed(Duration::from_secs(1)).with_max_retries(usize::MAX);
    policy.retry(|| client.get("http://localhost/ping").send()).await.is_ok() //~ unbounded-retry
}
