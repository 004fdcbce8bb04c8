//! Fault: one stack has no timeout, and the other's is shorter than the request's inside it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }
tower = "0.5"

//- src/lib.rs
use std::time::Duration;

use tower::{BoxError, ServiceBuilder, ServiceExt};

async fn fetch(url: String) -> reqwest::Result<reqwest::Response> {
    reqwest::get(url).await //~ missing-deadline
}

async fn fetch_patiently(url: String) -> reqwest::Result<reqwest::Response> {
    let request = reqwest::Client::new().get(url).timeout(Duration::from_secs(30)); //~ timeout-inversion
    request.send().await
}

pub async fn queued(url: String) -> bool {
    ServiceBuilder::new().concurrency_limit(4).service_fn(fetch).oneshot(url).await.is_ok()
}

pub async fn timed(url: String) -> Result<reqwest::Response, BoxError> {
    ServiceBuilder::new().timeout(Duration::from_secs(5)).service_fn(fetch_patiently).oneshot(url).await
}
