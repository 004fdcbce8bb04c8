//! Fault: a silent proxy holds the handshake.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tokio-socks = "0.5"

//- src/lib.rs
use tokio_socks::tcp::Socks5Stream;

pub async fn probe(proxy: &str, target: &str) -> anyhow::Result<()> {
    Socks5Stream::connect(proxy, target).await?; //~ missing-deadline
    Ok(())
}
