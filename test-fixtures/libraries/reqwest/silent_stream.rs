//! Fine: the shortened body stream has the limit of its client.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

use futures::StreamExt;

pub async fn first_chunk() -> Option<usize> {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap();
    let reply = client.get("http://localhost/icon").send().await.ok()?;
    let mut chunks = reply.bytes_stream().take(4);
    Some(chunks.next().await?.ok()?.len())
}
