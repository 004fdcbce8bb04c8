//! Fine: before 1.0 the manager's configuration sets the limits.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
redis = "0.32.7"

//- src/lib.rs
use std::time::Duration;

use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{AsyncCommands, Client, RedisResult};

pub async fn motto(url: &str) -> RedisResult<String> {
    let limit = Duration::from_secs(1);
    let config = ConnectionManagerConfig::new().set_connection_timeout(limit).set_response_timeout(limit);
    ConnectionManager::new_with_config(Client::open(url)?, config).await?.get("motto").await
}
