//! Fault: the handshake has no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-tungstenite = "0.35"
tokio = "1"

//- src/lib.rs
pub async fn run(url: &str) -> anyhow::Result<()> {
    async_tungstenite::tokio::connect_async(url).await?; //~ missing-deadline
    Ok(())
}
