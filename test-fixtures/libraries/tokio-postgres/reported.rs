//! Fault: `connect_timeout` covers neither the login nor a query.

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
use tokio_postgres::NoTls;

pub async fn orders() -> anyhow::Result<i64> {
    let (db, driver) = tokio_postgres::connect("host=db connect_timeout=3", NoTls).await?; //~ missing-deadline
    tokio::spawn(driver);
    Ok(db.query_one("SELECT count(*) FROM orders", &[]).await?.get(0)) //~ missing-deadline
}
