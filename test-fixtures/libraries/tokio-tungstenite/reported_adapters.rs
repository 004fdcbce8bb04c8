//! Fault: a write through an adapter has no limit.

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

use futures::SinkExt;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn announce(url: &str) -> anyhow::Result<()> {
    let (socket, _) = tokio::time::timeout(LIMIT, connect_async(url)).await??;
    let mut sink = socket.sink_map_err(anyhow::Error::from).with(|it: String| futures::future::ok(Message::text(it)));
    sink.send("hello".into()).await //~ missing-deadline
}
