//! Fault: the same code has no limit on redis 0.32 and 500 ms on 1.x, and only the lock file says which is which.

//- Cargo.toml
[workspace]
members = ["old", "new"]
resolver = "3"

//- Cargo.lock
version = 4

[[package]]
name = "new"
version = "0.1.0"
dependencies = ["redis 1.8.6"]

[[package]]
name = "old"
version = "0.1.0"
dependencies = ["redis 0.32.7"]

[[package]]
name = "redis"
version = "0.32.7"
source = "registry+https://github.com/rust-lang/crates.io-index"

[[package]]
name = "redis"
version = "1.8.6"
source = "registry+https://github.com/rust-lang/crates.io-index"

//- old/Cargo.toml
[package]
name = "old"
version = "0.1.0"
edition = "2024"

[dependencies]
redis = { version = ">=0.32, <2", features = ["tokio-comp"] }

//- old/src/lib.rs
use redis::AsyncCommands;

pub async fn motto(url: &str) -> redis::RedisResult<String> {
    let mut link = redis::Client::open(url)?.get_multiplexed_async_connection().await?; //~ missing-deadline
    link.get("motto").await //~ missing-deadline
}

//- new/Cargo.toml
[package]
name = "new"
version = "0.1.0"
edition = "2024"

[dependencies]
redis = { version = ">=0.32, <2", features = ["tokio-comp"] }

//- new/src/lib.rs
use redis::AsyncCommands;

pub async fn motto(url: &str) -> redis::RedisResult<String> {
    let mut link = redis::Client::open(url)?.get_multiplexed_async_connection().await?;
    link.get("motto").await
}
