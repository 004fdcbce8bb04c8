//! Fault: a socket has no limits, and a child process outlives the timeout around it.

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

pub async fn version(address: &str) -> std::io::Result<u32> {
    let mut socket = TcpStream::connect(address).await?; //~ missing-deadline
    socket.read_u32().await //~ missing-deadline
}

pub async fn render() -> anyhow::Result<Vec<u8>> {
    Ok(timeout(Duration::from_secs(5), Command::new("render").output()).await??.stdout) //~ leaky-timeout
}
