//! Fine: the client that the traced future gives has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
fastrace = "0.7"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

use fastrace::future::FutureExt;

pub async fn ping(span: fastrace::Span) -> bool {
    let client = async { reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap() }.in_span(span).await;
    client.get("http://localhost/ping").send().await.is_ok()
}
