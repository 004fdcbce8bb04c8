//! Fault: before 1.0 an async connection has no limits. A blocking pop waits by design.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
redis = "0.32.7"

//- src/lib.rs
use redis::aio::ConnectionManager;
use redis::{Client, RedisResult};

pub async fn next_job(url: &str) -> RedisResult<(String, String)> {
    let mut link = ConnectionManager::new(Client::open(url)?).await?; //~ missing-deadline
    redis::cmd("INCR").arg("polls").exec_async(&mut link).await?; //~ missing-deadline
    redis::cmd("BLPOP").arg("jobs").arg(0).query_async(&mut link).await
}
