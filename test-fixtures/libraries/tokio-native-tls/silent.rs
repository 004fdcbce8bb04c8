//! Fine: the connector that `into` makes is the async one, so a timer can end its handshake.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tokio-native-tls = "0.3"

//- src/lib.rs
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_native_tls::{TlsConnector, TlsStream, native_tls};

pub async fn dial() -> anyhow::Result<TlsStream<TcpStream>> {
    let connector: TlsConnector = native_tls::TlsConnector::new()?.into();
    let socket = timeout(Duration::from_secs(2), TcpStream::connect("ledger:443")).await??;
    Ok(timeout(Duration::from_secs(2), connector.connect("ledger", socket)).await??)
}
