//! Fine: the client behind the lock has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

use futures::TryFutureExt;

pub async fn ping() -> bool {
    let shared = futures::lock::Mutex::new(reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap());
    let client = shared.lock().await;
    let sent = client.get("http://localhost/ping").send();
    sent.inspect_ok(|_| println!("up")).await.is_ok()
}
