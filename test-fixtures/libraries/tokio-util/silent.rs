//! Fine: the greeting is timed, and the reads after it wait by design.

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

use futures::StreamExt;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::{FramedRead, LinesCodec};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn follow(address: &str) -> anyhow::Result<()> {
    let socket = timeout(LIMIT, TcpStream::connect(address)).await??;
    let mut lines = FramedRead::new(socket, LinesCodec::new());
    timeout(LIMIT, lines.next()).await?;
    while let Some(line) = lines.next().await {
        println!("{}", line?);
    }
    Ok(())
}
