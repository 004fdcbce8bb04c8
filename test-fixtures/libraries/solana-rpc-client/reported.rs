//! Fault: an HTTP client with no timeout replaces the default one.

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
use solana_client::nonblocking::rpc_client::RpcClient;
use solana_rpc_client::http_sender::HttpSender;

pub async fn slot(url: String) -> anyhow::Result<u64> {
    let sender = HttpSender::new_with_client(url, reqwest::Client::new());
    Ok(RpcClient::new_sender(sender, Default::default()).get_slot().await?) //~ missing-deadline
}
