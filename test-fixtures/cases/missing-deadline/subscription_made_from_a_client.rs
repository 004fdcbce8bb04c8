//! Fine: reading the stream is not known to be a request.
use futures::StreamExt;
pub async fn watch() {
    let client = reqwest::Client::new();
    let mut peers = tracker::Comms::start(client.clone());
    loop {
        tokio::select! {
            p = peers.next() => { if p.is_none() { return; } }
            _ = tokio::signal::ctrl_c() => return,
        }
    }
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
tokio = { version = "1", features = ["full"] }
reqwest = "0.13"
futures = "0.3"
tracker = "1"
