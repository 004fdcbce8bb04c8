//! Fault: the local wait puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
governor = "0.10"
reqwest = "0.13"

//- src/lib.rs
pub async fn ping(limiter: &governor::DefaultDirectRateLimiter, cells: std::num::NonZeroU32) -> bool {
    let _ = limiter.until_n_ready(cells).await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
