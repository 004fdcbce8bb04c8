//! Fault: the wrapped client has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
send_wrapper = "0.6"

//- src/lib.rs
pub async fn ping() -> bool {
    let client = send_wrapper::SendWrapper::new(reqwest::Client::new());
    client.get("http://localhost/ping").send().await.is_ok() //~ missing-deadline
}
