//! Fine: both clients are given a command timeout.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
fred = "10.1.0"

//- src/lib.rs
use std::time::Duration;

use fred::prelude::*;

const LIMIT: Duration = Duration::from_secs(1);

pub async fn motto(config: Config) -> Result<String, Error> {
    let limits = PerformanceConfig { default_command_timeout: LIMIT, ..Default::default() };
    let client = Client::new(config, Some(limits), None, None);
    client.init().await?;
    client.get("motto").await
}

pub async fn visits() -> Result<u64, Error> {
    let mut builder = Builder::default_centralized();
    builder.with_performance_config(|limits| limits.default_command_timeout = LIMIT);
    let pool = builder.build_pool(4)?;
    pool.init().await?;
    pool.incr("visits").await
}
