//! Fine: the hop onto the blocking pool only takes a local connection, and the timeout is for the request.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
r2d2 = "0.8"
r2d2_sqlite = "0.31"
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

type Pool = r2d2::Pool<r2d2_sqlite::SqliteConnectionManager>;

async fn record(pool: Pool) {
    let _ = tokio::task::spawn_blocking(move || pool.get().map(drop)).await;
}

async fn deliver(pool: Pool, url: &str) {
    let _ = reqwest::get(url).await;
    record(pool).await
}

pub async fn run(pool: Pool, url: &str) -> bool {
    tokio::time::timeout(Duration::from_secs(5), deliver(pool, url)).await.is_ok()
}
