//! Fine: each handshake is timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
fast-socks5 = "1"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use fast_socks5::client::{Config, Socks5Stream};
use fast_socks5::server::Socks5ServerProtocol;
use tokio::net::TcpListener;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn accept(listener: &TcpListener) -> anyhow::Result<()> {
    let (socket, _) = listener.accept().await?;
    let protocol = tokio::time::timeout(LIMIT, Socks5ServerProtocol::accept_no_auth(socket)).await??;
    tokio::time::timeout(LIMIT, protocol.read_command()).await??;
    Ok(())
}

pub async fn probe(proxy: &str, host: String) -> anyhow::Result<()> {
    tokio::time::timeout(LIMIT, Socks5Stream::connect(proxy, host, 80, Config::default())).await??;
    Ok(())
}
