//! Fine: the wait for a slot is limited, and redis 1 limits the rest.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
deadpool-redis = "0.23.1"

//- src/lib.rs
use std::time::Duration;

use deadpool_redis::{Config, Runtime, redis};

pub async fn motto(url: &str) -> anyhow::Result<String> {
    let builder = Config::from_url(url).builder()?.runtime(Runtime::Tokio1);
    let mut link = builder.wait_timeout(Some(Duration::from_secs(1))).build()?.get().await?;
    Ok(redis::cmd("GET").arg("motto").query_async(&mut link).await?)
}
