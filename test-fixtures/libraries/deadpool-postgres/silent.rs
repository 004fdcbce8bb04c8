//! Fine: the configuration limits each step of a checkout, and each statement.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
deadpool-postgres = "0.15.0"
tokio-postgres = "0.7.19"

//- src/lib.rs
use std::time::Duration;

use deadpool_postgres::{Config, PoolConfig, Runtime};
use tokio_postgres::NoTls;

pub async fn orders() -> anyhow::Result<i64> {
    let mut limits = PoolConfig::new(8);
    limits.timeouts.wait = Some(Duration::from_secs(1));
    limits.timeouts.create = Some(Duration::from_secs(1));
    let mut config = Config::new();
    config.options = Some("-c statement_timeout=2000".to_string());
    config.pool = Some(limits);
    let db = config.create_pool(Some(Runtime::Tokio1), NoTls)?.get().await?;
    Ok(db.query_one("SELECT count(*) FROM orders", &[]).await?.get(0))
}
