//! Fine: the default covers the headers, and the response's timeout covers the body.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
awc = "3"

//- src/lib.rs
use std::time::Duration;

pub async fn size(url: &str) -> Option<usize> {
    let response = awc::Client::default().get(url).send().await.ok()?;
    Some(response.timeout(Duration::from_secs(10)).body().await.ok()?.len())
}
