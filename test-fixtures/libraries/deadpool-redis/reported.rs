//! Fault: commands have the default of redis 1, but the wait for a slot has no limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
deadpool-redis = "0.23.1"

//- src/lib.rs
use deadpool_redis::redis::AsyncCommands;
use deadpool_redis::{Config, Runtime};

pub async fn motto(url: &str) -> anyhow::Result<String> {
    let pool = Config::from_url(url).create_pool(Some(Runtime::Tokio1))?;
    let mut link = pool.get().await?; //~ missing-deadline
    Ok(link.get("motto").await?)
}
