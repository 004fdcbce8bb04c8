//! Fine: a request has limits by default.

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
use http_req::request::Request;
use http_req::uri::Uri;

fn fetch() -> anyhow::Result<()> {
    let uri = Uri::try_from("http://localhost/peers")?;
    Request::new(&uri).send(&mut Vec::new())?;
    Ok(())
}

pub async fn refresh() -> anyhow::Result<()> {
    tokio::task::spawn_blocking(fetch).await?
}
