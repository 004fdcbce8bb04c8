//! Fault: a pool limits only the checkout, a timeout in the URL's own keys is ignored, and a bare connect has no limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
sqlx = "0.9.1"

//- src/lib.rs
use sqlx::postgres::PgPoolOptions;
use sqlx::{Connection, PgConnection, PgPool};

pub struct Order {
    pub id: i64,
}

pub async fn newest() -> sqlx::Result<Order> {
    let db = PgPoolOptions::new().connect("postgres://db/shop?statement_timeout=2000").await?;
    sqlx::query_as!(Order, "SELECT id FROM orders ORDER BY id DESC").fetch_one(&db).await //~ missing-deadline
}

pub async fn purge(url: &str) -> sqlx::Result<()> {
    let db = PgPool::connect_lazy(url)?;
    let mut conn = db.acquire().await?;
    sqlx::query!("DELETE FROM carts").execute(&mut *conn).await?; //~ missing-deadline
    Ok(())
}

pub async fn open(url: &str) -> sqlx::Result<PgConnection> {
    PgConnection::connect(url).await //~ missing-deadline
}
