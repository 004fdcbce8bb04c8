//! Fine: the Postgres URL holds both limits, and SQLite is local.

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

pub fn purge() -> anyhow::Result<usize> {
    let url = "postgres://db/shop?connect_timeout=3&options=-c%20statement_timeout%3D2000";
    Ok(diesel::delete(orders::table).execute(&mut PgConnection::establish(url)?)?)
}

pub fn purge_local(path: &str) -> anyhow::Result<usize> {
    let pool = Pool::new(ConnectionManager::<SqliteConnection>::new(path))?;
    Ok(diesel::delete(orders::table).execute(&mut pool.get()?)?)
}
