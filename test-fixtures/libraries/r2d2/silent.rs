//! Fine: a checkout has 30 s, and the server limits statements.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
r2d2 = "0.8.10"
r2d2_postgres = "0.18.2"

//- src/lib.rs
use r2d2_postgres::PostgresConnectionManager;
use r2d2_postgres::postgres::NoTls;

pub fn orders() -> anyhow::Result<i64> {
    let manager = PostgresConnectionManager::new("host=db options='-c statement_timeout=2s'".parse()?, NoTls);
    Ok(r2d2::Pool::new(manager)?.get()?.query_one("SELECT count(*) FROM orders", &[])?.get(0))
}
