//! Fine: the handshake and the subscription are timed, and the feed is read by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
futures = "0.3"
tokio = { version = "1", features = ["full"] }
tokio-tungstenite = "0.30"

//- src/lib.rs
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn follow(url: &str) -> anyhow::Result<()> {
    let (mut socket, _) = timeout(LIMIT, connect_async(url)).await??;
    timeout(LIMIT, socket.send(Message::text("subscribe"))).await??;
    while let Some(message) = socket.next().await {
        println!("{}", message?);
    }
    Ok(())
}
