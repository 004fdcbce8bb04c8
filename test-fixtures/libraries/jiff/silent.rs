//! Fine: the request's 1.5 s fit in the 5 s around it.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
jiff = "1.1.1"
reqwest = { version = "0.13.6", features = ["blocking"] }
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

pub async fn prices(http: &reqwest::Client, url: &str) -> anyhow::Result<reqwest::Response> {
    let limit = jiff::SignedDuration::from_millis(1_500).unsigned_abs();
    let request = http.get(url).timeout(limit);
    Ok(tokio::time::timeout(Duration::from_secs(5), request.send()).await??)
}
