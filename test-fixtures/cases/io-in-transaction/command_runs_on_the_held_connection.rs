//! A command on the connection that is checked out is what it is held for. A request elsewhere is not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
bb8 = "0.9.1"
bb8-redis = "0.26.0"
redis = { version = "1.8.6", features = ["tokio-comp"] }
reqwest = { version = "0.13.6", default-features = false }

//- src/lib.rs
use bb8::Pool;
use bb8_redis::RedisConnectionManager;
use redis::AsyncCommands;

pub async fn rename(pool: &Pool<RedisConnectionManager>) -> anyhow::Result<()> {
    let mut cache = pool.get().await?;
    let motto: String = cache.get("draft").await?;
    let () = cache.set("motto", motto).await?;
    Ok(())
}

pub async fn refresh(pool: &Pool<RedisConnectionManager>, http: &reqwest::Client) -> anyhow::Result<()> {
    let mut cache = pool.get().await?;
    let url: String = cache.get("source").await?;
    let reply = http.get(url).send().await?; //~ io-in-transaction
    let () = cache.set("status", reply.status().as_u16()).await?;
    Ok(())
}
