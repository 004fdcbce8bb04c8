//! Fine: a bb8 checkout has 30 s, and the URL limits statements.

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
use diesel_async::pooled_connection::AsyncDieselConnectionManager;
use diesel_async::pooled_connection::bb8::Pool;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

diesel::table! {
    orders (id) { id -> BigInt }
}

pub async fn purge() -> anyhow::Result<usize> {
    let url = "postgres://db/shop?options=-c%20statement_timeout%3D2000";
    let pool = Pool::builder().build(AsyncDieselConnectionManager::<AsyncPgConnection>::new(url)).await?;
    Ok(diesel::delete(orders::table).execute(&mut pool.get().await?).await?)
}
