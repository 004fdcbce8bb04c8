//! Fine: the transport limits the first request, and the second has its own limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
elasticsearch = "9.1.0-alpha.1"

//- src/lib.rs
use std::time::Duration;

use elasticsearch::http::transport::TransportBuilder;
use elasticsearch::{Elasticsearch, SearchParts};

pub async fn books() -> anyhow::Result<String> {
    let client = Elasticsearch::new(TransportBuilder::default().timeout(Duration::from_secs(5)).build()?);
    Ok(client.search(SearchParts::Index(&["books"])).send().await?.text().await?)
}

pub async fn is_up() -> bool {
    Elasticsearch::default().ping().request_timeout(Duration::from_secs(1)).send().await.is_ok()
}
