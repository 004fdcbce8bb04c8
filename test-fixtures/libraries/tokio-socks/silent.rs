//! Fine: the handshake is timed.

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
use std::time::Duration;

use tokio_socks::tcp::Socks5Stream;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn probe(proxy: &str, target: &str) -> anyhow::Result<()> {
    tokio::time::timeout(LIMIT, Socks5Stream::connect(proxy, target)).await??;
    Ok(())
}
