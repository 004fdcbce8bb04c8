//! Fault: the timeout at shutdown bounds nothing that the task does before it.
use std::time::Duration;
use tokio_util::sync::CancellationToken;
async fn relay(stop: CancellationToken) {
    let _ = tokio_tungstenite::connect_async("ws://localhost:1").await; //~ missing-deadline
    stop.cancelled().await;
}
#[tokio::main]
async fn main() {
    let stop = CancellationToken::new();
    let task = tokio::spawn(relay(stop.clone()));
    let _ = tokio::signal::ctrl_c().await;
    stop.cancel();
    let _ = tokio::time::timeout(Duration::from_secs(5), task).await;
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
tokio = { version = "1", features = ["full"] }
tokio-tungstenite = "0.28"
tokio-util = "0.7"
