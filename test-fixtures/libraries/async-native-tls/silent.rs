//! Fine: the connect and the handshake are timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-native-tls = "0.6"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use async_native_tls::TlsConnector;
use tokio::net::TcpStream;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn probe(address: &str) -> anyhow::Result<()> {
    let socket = tokio::time::timeout(LIMIT, TcpStream::connect(address)).await??;
    tokio::time::timeout(LIMIT, TlsConnector::new().use_sni(true).connect("mail", socket)).await??;
    Ok(())
}
