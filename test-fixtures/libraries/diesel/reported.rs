//! Fault: a query has no limit, on a pooled connection or a bare one.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
diesel = { version = "2.4.1", features = ["postgres", "sqlite", "r2d2"] }

//- src/lib.rs
use diesel::prelude::*;
use diesel::r2d2::{ConnectionManager, Pool};

diesel::table! {
    orders (id) { id -> BigInt }
}

pub struct Shop {
    pool: Pool<ConnectionManager<PgConnection>>,
}

impl Shop {
    pub fn open(url: &str) -> anyhow::Result<Self> {
        Ok(Self { pool: Pool::builder().build(ConnectionManager::<PgConnection>::new(url))? })
    }

    pub fn orders(&self) -> anyhow::Result<Vec<i64>> {
        Ok(orders::table.select(orders::id).load::<i64>(&mut self.pool.get()?)?) //~ missing-deadline
    }
}

pub fn purge() -> anyhow::Result<usize> {
    let mut db = PgConnection::establish("postgres://db/shop?connect_timeout=3")?;
    Ok(db.transaction(|db| diesel::delete(orders::table).execute(db))?) //~ missing-deadline
}
