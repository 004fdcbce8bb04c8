//! Fine: the handshakes have the idle timeout, and the exchange is timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
quinn = "0.11"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Endpoint, TransportConfig};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn ask(peer: SocketAddr, question: &[u8]) -> anyhow::Result<Vec<u8>> {
    let endpoint = Endpoint::client("127.0.0.1:0".parse()?)?;
    let connection = endpoint.connect(peer, "peer")?.await?;
    let (mut send, mut receive) = connection.open_bi().await?;
    tokio::time::timeout(LIMIT, send.write_all(question)).await??;
    Ok(tokio::time::timeout(LIMIT, receive.read_to_end(4096)).await??)
}

pub async fn probe(endpoint: &Endpoint, tls: Arc<QuicClientConfig>, peer: SocketAddr) -> anyhow::Result<()> {
    let mut config = ClientConfig::new(tls);
    let mut transport = TransportConfig::default();
    transport.max_idle_timeout(Some(LIMIT.try_into()?));
    config.transport_config(Arc::new(transport));
    endpoint.connect_with(config, peer, "peer")?.await?;
    Ok(())
}
