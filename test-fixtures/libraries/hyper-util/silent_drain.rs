//! Fine: draining connections waits by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hyper-util = "0.1"
reqwest = "0.13"

//- src/lib.rs
pub async fn run(connections: hyper_util::server::graceful::GracefulShutdown) {
    let _ = connections.shutdown().await;
}
