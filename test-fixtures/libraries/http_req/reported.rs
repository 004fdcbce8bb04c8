//! Fault: the request may take longer than its caller waits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
http_req = "0.14"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use http_req::request::Request;
use http_req::uri::Uri;

const LIMIT: Duration = Duration::from_secs(5);

fn fetch() -> anyhow::Result<()> {
    let uri = Uri::try_from("http://localhost/peers")?;
    Request::new(&uri).timeout(Duration::from_secs(20)).send(&mut Vec::new())?; //~ timeout-inversion
    Ok(())
}

pub async fn refresh() -> anyhow::Result<()> {
    tokio::time::timeout(LIMIT, tokio::task::spawn_blocking(fetch)).await?? //~ leaky-timeout
}
