//! Fault: neither the handshake nor the first read has a limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
futures = "0.3"
tokio-tungstenite = "0.30"

//- src/lib.rs
use futures::StreamExt;

pub async fn is_greeted(url: &str) -> anyhow::Result<bool> {
    let (socket, _) = tokio_tungstenite::connect_async(url).await?; //~ missing-deadline
    let (_, mut incoming) = socket.split();
    Ok(incoming.next().await.is_some()) //~ missing-deadline
}
