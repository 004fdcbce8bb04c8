//! Fault: neither a deadpool checkout nor a query has a limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
diesel = "2.4.1"
diesel-async = { version = "0.10.1", features = ["postgres", "bb8", "deadpool"] }

//- src/lib.rs
use diesel::QueryDsl;
use diesel_async::pooled_connection::AsyncDieselConnectionManager;
use diesel_async::pooled_connection::deadpool::Pool;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

diesel::table! {
    orders (id) { id -> BigInt }
}

pub struct Shop {
    pool: Pool<AsyncPgConnection>,
}

impl Shop {
    pub fn open(url: &str) -> anyhow::Result<Self> {
        Ok(Self { pool: Pool::builder(AsyncDieselConnectionManager::new(url)).build()? })
    }

    pub async fn orders(&self) -> anyhow::Result<Vec<i64>> {
        let mut db = self.pool.get().await?; //~ missing-deadline
        Ok(orders::table.select(orders::id).load(&mut db).await?) //~ missing-deadline
    }
}
