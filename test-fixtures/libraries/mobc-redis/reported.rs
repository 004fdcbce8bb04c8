//! Fault: the checkout is limited, and the command is not.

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
use mobc_redis::mobc::Pool;
use mobc_redis::{RedisConnectionManager, redis};

pub async fn ping(url: &str) -> anyhow::Result<String> {
    let pool = Pool::builder().build(RedisConnectionManager::new(redis::Client::open(url)?));
    let mut connection = pool.get().await?;
    Ok(redis::cmd("PING").query_async(&mut *connection).await?) //~ missing-deadline
}
