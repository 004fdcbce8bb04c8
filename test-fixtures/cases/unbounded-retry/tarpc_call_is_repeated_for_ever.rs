//! Each RPC ends with its context, but only the second loop ends when they all fail.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
tarpc = "0.38"
tokio = { version = "1.55.1", features = ["full"] }

//- src/main.rs
use std::time::Duration;

use tarpc::{client, context};

#[tarpc::service]
trait Registry {
    async fn enrol(name: String) -> u64;
}

#[tokio::main]
async fn main() {
    let (transport, _server) = tarpc::transport::channel::unbounded();
    let registry = RegistryClient::new(client::Config::default(), transport).spawn();
    while registry.enrol(context::current(), "primary".into()).await.is_err() { //~ unbounded-retry warning
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    for _ in 0..3 {
        if registry.enrol(context::current(), "standby".into()).await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
