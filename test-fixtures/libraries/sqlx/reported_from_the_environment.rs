//! Fault: options that are parsed from a variable are followed into the pool, which has no statement timeout.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
sqlx = "0.9.1"

//- src/lib.rs
use sqlx::PgPool;
use sqlx::postgres::PgConnectOptions;

pub async fn orders() -> anyhow::Result<i64> {
    let options: PgConnectOptions = std::env::var("DATABASE_URL")?.parse()?;
    let db = PgPool::connect_with(options).await?;
    Ok(sqlx::query_scalar("SELECT count(*) FROM orders").fetch_one(&db).await?) //~ missing-deadline
}
