//! Fine: the exchange is under one timeout, and the child is killed when it is dropped.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::process::Command;
use tokio::time::timeout;

pub async fn version(address: &str) -> anyhow::Result<u32> {
    let exchange = async { TcpStream::connect(address).await?.read_u32().await };
    Ok(timeout(Duration::from_secs(2), exchange).await??)
}

pub async fn render() -> anyhow::Result<Vec<u8>> {
    Ok(timeout(Duration::from_secs(5), Command::new("render").kill_on_drop(true).output()).await??.stdout)
}
