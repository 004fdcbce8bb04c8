//! Fine: the connection string limits the connect and each statement.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
postgres = "0.19.15"

//- src/lib.rs
use postgres::{Client, NoTls};

pub fn orders() -> anyhow::Result<i64> {
    let mut db = Client::connect("host=db connect_timeout=3 options='-c statement_timeout=2000'", NoTls)?;
    Ok(db.query_one("SELECT count(*) FROM orders", &[])?.get(0))
}
