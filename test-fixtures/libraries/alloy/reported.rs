//! Fault: the HTTP provider has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
alloy = "2"
anyhow = "1"
reqwest = "0.13"

//- src/lib.rs
use alloy::providers::{Provider, ProviderBuilder};

pub async fn height(url: reqwest::Url) -> anyhow::Result<u64> {
    let provider = ProviderBuilder::new().connect_http(url);
    Ok(provider.get_block_number().await?) //~ missing-deadline
}
