//! Fault: nothing limits the handshake or the greeting.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
futures-util = "0.3"
tokio = "1"
tokio-websockets = "0.13"

//- src/lib.rs
use futures_util::StreamExt;
use tokio_websockets::ClientBuilder;

pub async fn greet(url: &str) -> anyhow::Result<()> {
    let (mut socket, _) = ClientBuilder::new().uri(url)?.connect().await?; //~ missing-deadline
    socket.next().await; //~ missing-deadline
    Ok(())
}
