//! Fault: the shortened body stream has no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
reqwest = "0.13"
tokio = "1"

//- src/lib.rs
use std::time::Duration;

use futures::StreamExt;

pub async fn first_chunk() -> Option<usize> {
    let client = reqwest::Client::new();
    let sent = client.get("http://localhost/icon").send();
    let reply = tokio::time::timeout(Duration::from_secs(5), sent).await.ok()?.ok()?;
    let mut chunks = reply.bytes_stream().take(4);
    Some(chunks.next().await?.ok()?.len()) //~ missing-deadline
}
