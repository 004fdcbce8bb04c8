//! Fault: the client behind the lock has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
async-lock = "3"
reqwest = "0.13"

//- src/lib.rs
pub async fn ping() -> bool {
    let shared = std::sync::Arc::new(async_lock::Mutex::new(reqwest::Client::new()));
    let client = shared.lock_arc().await;
    client.get("http://localhost/ping").send().await.is_ok() //~ missing-deadline
}
