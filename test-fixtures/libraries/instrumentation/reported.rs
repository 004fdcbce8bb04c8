//! Fault: the client that the traced future gives has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
fastrace = "0.7"
reqwest = "0.13"

//- src/lib.rs
use fastrace::future::FutureExt;

pub async fn ping(span: fastrace::Span) -> bool {
    let client = async { reqwest::Client::new() }.in_span(span).await;
    client.get("http://localhost/ping").send().await.is_ok() //~ missing-deadline
}
