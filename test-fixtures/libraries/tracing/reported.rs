//! Fault: the client that the instrumented future gives has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
tracing = "0.1"

//- src/lib.rs
pub async fn ping(span: tracing::Span) -> bool {
    let client = tracing::Instrument::instrument(async { reqwest::Client::new() }, span).await;
    client.get("http://localhost/ping").send().await.is_ok() //~ missing-deadline
}
