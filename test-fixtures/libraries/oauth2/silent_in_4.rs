//! Fine: the request is timed.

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
use std::time::Duration;

use oauth2::basic::BasicClient;
use oauth2::reqwest::async_http_client;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn log_in(client: &BasicClient) -> anyhow::Result<()> {
    tokio::time::timeout(LIMIT, client.exchange_client_credentials().request_async(async_http_client)).await??;
    Ok(())
}
