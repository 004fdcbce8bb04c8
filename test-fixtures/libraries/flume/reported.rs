//! Fault: the task runs on after the wait for its answer expires.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
flume = "0.12"
reqwest = "0.13"
tokio = "1"

//- src/lib.rs
use std::time::Duration;

pub async fn fetch(client: reqwest::Client) -> bool {
    let (sender, receiver) = flume::bounded(1);
    tokio::spawn(async move {
        let reply = client.get("http://localhost/report").send().await;
        let _ = sender.send_async(reply.is_ok()).await;
    });
    tokio::time::timeout(Duration::from_secs(2), receiver.recv_async()).await.is_ok() //~ leaky-timeout
}
