//! Fine: the whole exchange runs under a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-compression = "0.4"
tokio = "1"

//- src/lib.rs
use std::time::Duration;

use async_compression::tokio::bufread::GzipDecoder;
use tokio::io::{AsyncReadExt, BufReader};

async fn run(address: &str) -> anyhow::Result<()> {
    let socket = tokio::net::TcpStream::connect(address).await?;
    let mut text = String::new();
    GzipDecoder::new(BufReader::new(socket)).read_to_string(&mut text).await?;
    Ok(())
}

pub async fn limited(address: &str) -> anyhow::Result<()> {
    tokio::time::timeout(Duration::from_secs(10), run(address)).await?
}
