//! Fault: a checkout has 30 s, but what is done with the connection has no limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
r2d2 = "0.8.10"
r2d2_postgres = "0.18.2"
redis = { version = "1.8.6", features = ["r2d2"] }

//- src/lib.rs
use r2d2_postgres::PostgresConnectionManager;
use r2d2_postgres::postgres::NoTls;
use redis::Commands;

pub fn orders(url: &str) -> anyhow::Result<i64> {
    let pool = r2d2::Pool::new(PostgresConnectionManager::new(url.parse()?, NoTls))?;
    Ok(pool.get()?.query_one("SELECT count(*) FROM orders", &[])?.get(0)) //~ missing-deadline
}

pub fn motto(url: &str) -> anyhow::Result<String> {
    let pool = r2d2::Pool::builder().max_size(4).build(redis::Client::open(url)?)?;
    Ok(pool.get()?.get("motto")?) //~ missing-deadline
}
