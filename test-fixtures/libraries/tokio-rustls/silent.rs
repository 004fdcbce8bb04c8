//! Fine: one timeout covers the connect and the handshake.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tokio-rustls = "0.26"

//- src/lib.rs
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::ClientConfig;

pub async fn dial(config: Arc<ClientConfig>) -> anyhow::Result<TlsStream<TcpStream>> {
    let dialling = async {
        let socket = TcpStream::connect("ledger:443").await?;
        Ok(TlsConnector::from(config).connect("ledger".try_into()?, socket).await?)
    };
    tokio::time::timeout(Duration::from_secs(5), dialling).await?
}
