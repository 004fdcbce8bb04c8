//! Fault: `wait_millis` leaves the connect unlimited, and nothing limits the query.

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
use deadpool_postgres::{Config, PoolConfig, Runtime, Timeouts};
use tokio_postgres::NoTls;

pub async fn orders() -> anyhow::Result<i64> {
    let mut config = Config::new();
    config.pool = Some(PoolConfig { timeouts: Timeouts::wait_millis(500), ..PoolConfig::default() });
    let pool = config.create_pool(Some(Runtime::Tokio1), NoTls)?;
    let db = pool.get().await?; //~ missing-deadline
    Ok(db.query_one("SELECT count(*) FROM orders", &[]).await?.get(0)) //~ missing-deadline
}
