//! Fine: the client behind the lock has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
async-lock = "3"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

pub async fn ping() -> bool {
    let shared = std::sync::Arc::new(async_lock::Mutex::new(reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap()));
    let client = shared.lock_arc().await;
    client.get("http://localhost/ping").send().await.is_ok()
}
