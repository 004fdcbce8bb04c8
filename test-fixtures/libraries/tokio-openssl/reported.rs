//! Fault: the connect is timed, and the handshake after it is not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
openssl = "0.10"
tokio = { version = "1", features = ["full"] }
tokio-openssl = "0.6"

//- src/lib.rs
use std::pin::Pin;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_openssl::SslStream;

pub async fn dial(ssl: openssl::ssl::Ssl) -> anyhow::Result<SslStream<TcpStream>> {
    let socket = tokio::time::timeout(Duration::from_secs(2), TcpStream::connect("ledger:443")).await??;
    let mut stream = SslStream::new(ssl, socket)?;
    Pin::new(&mut stream).connect().await?; //~ missing-deadline
    Ok(stream)
}
