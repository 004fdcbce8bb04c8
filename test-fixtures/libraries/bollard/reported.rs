//! Fault: the client's limit is longer than the one around it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
bollard = "0.22"
tokio = "1"

//- src/lib.rs
use std::time::Duration;

pub async fn is_up() -> anyhow::Result<bool> {
    let docker = bollard::Docker::connect_with_defaults()?.with_timeout(Duration::from_secs(60)); //~ timeout-inversion
    Ok(tokio::time::timeout(Duration::from_secs(5), docker.ping()).await.is_ok())
}
