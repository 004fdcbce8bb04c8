//! Fine: what is repeated waits on no other system.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
governor = "0.10"
reqwest = "0.13"

//- src/lib.rs
pub async fn settle(limiter: &governor::DefaultDirectRateLimiter, cells: std::num::NonZeroU32) {
    loop {
        if limiter.until_n_ready(cells).await.is_ok() {
            return;
        }
    }
}
