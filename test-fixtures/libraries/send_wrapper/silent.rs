//! Fine: the wrapped client has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
send_wrapper = "0.6"

//- src/lib.rs
use std::time::Duration;

pub async fn ping() -> bool {
    let client = send_wrapper::SendWrapper::new(reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap());
    client.get("http://localhost/ping").send().await.is_ok()
}
