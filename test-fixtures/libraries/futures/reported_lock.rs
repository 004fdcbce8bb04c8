//! Fault: the client behind the lock has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
reqwest = "0.13"

//- src/lib.rs
use futures::TryFutureExt;

pub async fn ping() -> bool {
    let shared = futures::lock::Mutex::new(reqwest::Client::new());
    let client = shared.lock().await;
    let sent = client.get("http://localhost/ping").send(); //~ missing-deadline
    sent.inspect_ok(|_| println!("up")).await.is_ok()
}
