//! Fine: the policy has no end, and the operation counts its attempts in an atomic.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
backoff = "0.4"
reqwest = "0.13"

//- src/lib.rs
use std::sync::atomic::{AtomicU32, Ordering};

pub async fn fetch(http: &reqwest::Client, url: &str) -> reqwest::Result<reqwest::Response> {
    let policy = backoff::ExponentialBackoffBuilder::new().with_max_elapsed_time(None).build();
    let made = AtomicU32::new(0);
    backoff::future::retry(policy, || async {
        let is_last = made.fetch_add(1, Ordering::Relaxed) >= 5;
        let sort = if is_last { backoff::Error::permanent } else { backoff::Error::transient };
        http.get(url).send().await.map_err(sort)
    })
    .await
}
