//! Fault: the duration is a pause between requests, and no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
crates_io_api = "0.12"
reqwest = "0.12"

//- src/lib.rs
use std::time::Duration;

pub async fn downloads(name: &str) -> anyhow::Result<u64> {
    let client = crates_io_api::AsyncClient::new("app", Duration::from_secs(1))?;
    Ok(client.get_crate(name).await?.crate_data.downloads) //~ missing-deadline
}
