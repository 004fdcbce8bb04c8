//! Fault: a request with no limit, and a body read outside the request's timer.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
hyper = "0.14"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use hyper::body::Bytes;
use hyper::{Client, Uri};

pub async fn is_up(uri: Uri) -> bool {
    Client::new().get(uri).await.is_ok() //~ missing-deadline
}

pub async fn page(uri: Uri) -> anyhow::Result<Bytes> {
    let response = tokio::time::timeout(Duration::from_secs(5), Client::new().get(uri)).await??;
    Ok(hyper::body::to_bytes(response.into_body()).await?) //~ missing-deadline
}
