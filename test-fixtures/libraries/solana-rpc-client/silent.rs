//! Fine: each client has the default of 30 s, or its sender's limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.12"
solana-client = "2"
solana-rpc-client = "2"

//- src/lib.rs
use std::time::Duration;

use solana_client::{nonblocking, rpc_client::RpcClient};
use solana_rpc_client::http_sender::HttpSender;

pub fn height(url: String) -> anyhow::Result<u64> {
    Ok(RpcClient::new(url).get_block_height()?)
}

pub async fn slot(url: String) -> anyhow::Result<u64> {
    let http = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
    let sender = HttpSender::new_with_client(url, http);
    Ok(nonblocking::rpc_client::RpcClient::new_sender(sender, Default::default()).get_slot().await?)
}
