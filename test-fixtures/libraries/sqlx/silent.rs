//! Fine: the URL's `options` set a statement timeout, migrations wait by design, and SQLite is local.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
sqlx = "0.9.1"

//- src/lib.rs
use sqlx::sqlite::SqlitePoolOptions;
use sqlx::{PgPool, Pool, Sqlite};

pub async fn orders() -> anyhow::Result<i64> {
    let db = PgPool::connect("postgres://db/shop?options=-c%20statement_timeout%3D2000").await?;
    sqlx::migrate!().run(&db).await?;
    Ok(sqlx::query_scalar("SELECT count(*) FROM orders").fetch_one(&db).await?)
}

async fn clear(db: &Pool<Sqlite>) -> sqlx::Result<()> {
    let mut work = db.begin().await?;
    sqlx::query("DELETE FROM notes").execute(&mut *work).await?;
    work.commit().await
}

pub async fn reset(url: &str) -> sqlx::Result<()> {
    clear(&SqlitePoolOptions::new().max_connections(1).connect(url).await?).await?;
    clear(&Pool::<Sqlite>::connect(url).await?).await?;
    clear(&Pool::connect(url).await?).await
}
