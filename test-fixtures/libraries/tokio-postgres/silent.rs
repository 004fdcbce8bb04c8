//! Fine: the connect is under a timeout, the server limits statements, and the driver's task waits by design.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
tokio = { version = "1.55.1", features = ["full"] }
tokio-postgres = "0.7.19"

//- src/lib.rs
use std::time::Duration;

use tokio_postgres::{Config, NoTls};

pub async fn orders() -> anyhow::Result<i64> {
    let config: Config = "host=db options='-c statement_timeout=2s'".parse()?;
    let (db, driver) = tokio::time::timeout(Duration::from_secs(3), config.connect(NoTls)).await??;
    tokio::spawn(driver);
    Ok(db.query_one("SELECT count(*) FROM orders", &[]).await?.get(0))
}
