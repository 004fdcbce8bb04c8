//! Fine: the handshake is timed, and the reads are steady.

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

pub async fn follow(url: &str) -> anyhow::Result<()> {
    let builder = ClientBuilder::new().uri(url)?;
    let (mut socket, _) = tokio::time::timeout(std::time::Duration::from_secs(5), builder.connect()).await??;
    while let Some(message) = socket.next().await {
        println!("{:?}", message?);
    }
    Ok(())
}
