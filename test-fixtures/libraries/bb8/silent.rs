//! Fine: a checkout has 30 s, the server limits statements, and redis 1 limits commands.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
bb8 = "0.9.1"
bb8-postgres = "0.9.0"
bb8-redis = "0.26.0"
tokio-postgres = "0.7.19"

//- src/lib.rs
use bb8::Pool;
use bb8_postgres::PostgresConnectionManager;
use bb8_redis::RedisConnectionManager;
use bb8_redis::redis::AsyncCommands;
use tokio_postgres::NoTls;

pub async fn orders() -> anyhow::Result<i64> {
    let manager = PostgresConnectionManager::new("host=db options='-c statement_timeout=2s'".parse()?, NoTls);
    let pool = Pool::builder().build(manager).await?;
    Ok(pool.get().await?.query_one("SELECT count(*) FROM orders", &[]).await?.get(0))
}

pub async fn motto(url: &str) -> anyhow::Result<String> {
    let pool = Pool::builder().build(RedisConnectionManager::new(url)?).await?;
    Ok(pool.get().await?.get("motto").await?)
}
