//! Fault: `connection_timeout` covers the checkout, not the query.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
bb8 = "0.9.1"
bb8-postgres = "0.9.0"
tokio-postgres = "0.7.19"

//- src/lib.rs
use std::time::Duration;

use bb8::Pool;
use bb8_postgres::PostgresConnectionManager;
use tokio_postgres::NoTls;

pub struct Shop {
    pool: Pool<PostgresConnectionManager<NoTls>>,
}

impl Shop {
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        let manager = PostgresConnectionManager::new_from_stringlike(url, NoTls)?;
        Ok(Self { pool: Pool::builder().connection_timeout(Duration::from_secs(2)).build(manager).await? })
    }

    pub async fn orders(&self) -> anyhow::Result<i64> {
        let db = self.pool.get().await?;
        Ok(db.query_one("SELECT count(*) FROM orders", &[]).await?.get(0)) //~ missing-deadline
    }
}
