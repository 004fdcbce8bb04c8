//! Fault: `async_http_client` has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
oauth2 = "4.4"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use oauth2::basic::BasicClient;
use oauth2::reqwest::async_http_client;

pub async fn log_in(client: &BasicClient) -> anyhow::Result<()> {
    client.exchange_client_credentials().request_async(async_http_client).await?; //~ missing-deadline
    Ok(())
}
