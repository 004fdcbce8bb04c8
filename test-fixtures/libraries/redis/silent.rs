//! Fine: an async connection has limits by default, and the sync one is given its own.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
redis = "1.8.6"

//- src/lib.rs
use std::time::Duration;

use redis::aio::ConnectionManager;
use redis::{Client, Commands, RedisResult};

pub async fn visits(url: &str) -> RedisResult<(u64,)> {
    let mut link = ConnectionManager::new(Client::open(url)?).await?;
    redis::pipe().atomic().incr("visits", 1).query_async(&mut link).await
}

pub fn motto(url: &str) -> RedisResult<String> {
    let mut link = Client::open(url)?.get_connection_with_timeout(Duration::from_secs(1))?;
    link.set_read_timeout(Some(Duration::from_secs(1)))?;
    link.get("motto")
}
