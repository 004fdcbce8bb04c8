//! Fault: sync and cluster connections have no limit on replies, even in 1.x.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
redis = "1.8.6"

//- src/lib.rs
use redis::cluster::ClusterClient;
use redis::{AsyncCommands, Client, Commands, RedisResult};

pub fn motto(url: &str) -> RedisResult<String> {
    let mut link = Client::open(url)?.get_connection()?; //~ missing-deadline
    link.get("motto") //~ missing-deadline
}

pub async fn visits(nodes: Vec<String>) -> RedisResult<u64> {
    let mut link = ClusterClient::new(nodes)?.get_async_connection().await?;
    link.incr("visits", 1).await //~ missing-deadline
}
