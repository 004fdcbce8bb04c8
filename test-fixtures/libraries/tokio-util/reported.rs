//! Fault: only the connect is timed, and the exchange through the codec is not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
futures = "0.3"
tokio = { version = "1", features = ["full"] }
tokio-util = "0.7"

//- src/lib.rs
use std::time::Duration;

use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::{Framed, LinesCodec};

pub async fn version(address: &str) -> anyhow::Result<Option<String>> {
    let socket = timeout(Duration::from_secs(2), TcpStream::connect(address)).await??;
    let mut lines = Framed::new(socket, LinesCodec::new());
    lines.send("VERSION").await?; //~ missing-deadline
    Ok(lines.next().await.transpose()?) //~ missing-deadline
}
