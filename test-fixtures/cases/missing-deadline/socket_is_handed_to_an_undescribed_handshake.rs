//! An undescribed call waits on the socket that it is given, if its name says that it opens a session.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
sealed-link = "0.3"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn open(address: &str) -> anyhow::Result<sealed_link::Session> {
    let socket = timeout(LIMIT, TcpStream::connect(address)).await??;
    Ok(sealed_link::client_handshake(socket).await?) //~ missing-deadline
}

pub async fn open_in_time(address: &str) -> anyhow::Result<sealed_link::Session> {
    let socket = timeout(LIMIT, TcpStream::connect(address)).await??;
    Ok(timeout(LIMIT, sealed_link::client_handshake(socket)).await??)
}

pub async fn relay(address: &str) -> anyhow::Result<()> {
    let socket = timeout(LIMIT, TcpStream::connect(address)).await??;
    Ok(sealed_link::forward(socket).await?)
}
