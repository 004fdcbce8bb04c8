//! Fine: the provider has a client with a timeout.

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
use std::time::Duration;

use alloy::providers::{Provider, ProviderBuilder};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn height(url: reqwest::Url) -> anyhow::Result<u64> {
    let http = reqwest::Client::builder().timeout(LIMIT).build()?;
    let provider = ProviderBuilder::new().connect_reqwest(http, url);
    Ok(provider.get_block_number().await?)
}
