//! Fault: the checkout is limited, and the query is not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
mobc = "0.9"
mobc-postgres = "0.9"
tokio = { version = "1", features = ["full"] }
tokio-postgres = "0.7"

//- src/lib.rs
use mobc::Pool;
use mobc_postgres::PgConnectionManager;
use tokio_postgres::NoTls;

pub async fn orders() -> anyhow::Result<i64> {
    let pool = Pool::new(PgConnectionManager::new("host=db".parse()?, NoTls));
    Ok(pool.get().await?.query_one("SELECT count(*) FROM orders", &[]).await?.get(0)) //~ missing-deadline
}
