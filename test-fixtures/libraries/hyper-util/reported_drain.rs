//! Fault: the wait by design puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hyper-util = "0.1"
reqwest = "0.13"

//- src/lib.rs
pub async fn ping(connections: hyper_util::server::graceful::GracefulShutdown) -> bool {
    let _ = connections.shutdown().await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
