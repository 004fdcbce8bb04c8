//! Fine: the checkout has 30 s, and the command is timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
mobc-redis = "0.9"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use mobc_redis::mobc::Pool;
use mobc_redis::{RedisConnectionManager, redis};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn ping(url: &str) -> anyhow::Result<String> {
    let pool = Pool::builder().build(RedisConnectionManager::new(redis::Client::open(url)?));
    let mut connection = pool.get().await?;
    Ok(tokio::time::timeout(LIMIT, redis::cmd("PING").query_async(&mut *connection)).await??)
}
