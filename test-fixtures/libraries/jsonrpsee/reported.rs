//! Fault: the client allows a call 30 s, and its only caller leaves after 5 s.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
jsonrpsee = "0.26"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use jsonrpsee::core::client::ClientT;
use jsonrpsee::http_client::HttpClientBuilder;
use jsonrpsee::rpc_params;

pub async fn height(url: &str) -> anyhow::Result<u64> {
    let builder = HttpClientBuilder::default().request_timeout(Duration::from_secs(30)); //~ timeout-inversion
    let client = builder.build(url)?;
    Ok(tokio::time::timeout(Duration::from_secs(5), client.request("height", rpc_params![])).await??)
}
