//! Fine: one timeout covers the request and its body.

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

use hyper::body::{Bytes, to_bytes};
use hyper::{Client, Uri};

pub async fn page(uri: Uri) -> anyhow::Result<Bytes> {
    let exchange = async { to_bytes(Client::new().get(uri).await?.into_body()).await };
    Ok(tokio::time::timeout(Duration::from_secs(5), exchange).await??)
}
