//! Fine: the async client is given a timeout, and the blocking one has 30 s.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
crates_io_api = "0.12"
reqwest = "0.12"

//- src/lib.rs
use std::time::Duration;

use crates_io_api::{AsyncClient, SyncClient};

const PAUSE: Duration = Duration::from_secs(1);

pub async fn downloads(name: &str) -> anyhow::Result<u64> {
    let http = reqwest::Client::builder().user_agent("app").timeout(Duration::from_secs(5)).build()?;
    Ok(AsyncClient::with_http_client(http, PAUSE).get_crate(name).await?.crate_data.downloads)
}

pub fn owners(name: &str) -> anyhow::Result<usize> {
    Ok(SyncClient::new("app", PAUSE)?.crate_owners(name)?.len())
}
