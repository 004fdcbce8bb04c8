//! Fault: the request's limit is switched off, and a flush has none.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
async-nats = "0.53.0"

//- src/lib.rs
use async_nats::ConnectOptions;

pub async fn quote(url: &str) -> anyhow::Result<async_nats::Message> {
    let client = ConnectOptions::new().request_timeout(None).connect(url).await?;
    client.flush().await?; //~ missing-deadline
    Ok(client.request("quotes", "tea".into()).await?) //~ missing-deadline
}
