//! Fault: a miss waits for a client with no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
moka = "0.12"
reqwest = "0.13"

//- src/lib.rs
pub async fn is_up(cache: &moka::future::Cache<u32, bool>) -> bool {
    let client = reqwest::Client::new();
    let probe = async { client.get("http://localhost/ping").send().await.is_ok() }; //~ missing-deadline
    cache.get_with(1, probe).await
}
