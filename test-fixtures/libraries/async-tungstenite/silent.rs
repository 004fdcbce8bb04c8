//! Fine: the whole exchange runs under a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-tungstenite = "0.35"
tokio = "1"

//- src/lib.rs
use std::time::Duration;

async fn run(url: &str) -> anyhow::Result<()> {
    async_tungstenite::tokio::connect_async(url).await?;
    Ok(())
}

pub async fn limited(url: &str) -> anyhow::Result<()> {
    tokio::time::timeout(Duration::from_secs(10), run(url)).await?
}
