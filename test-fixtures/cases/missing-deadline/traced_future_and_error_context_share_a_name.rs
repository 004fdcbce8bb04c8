//! `with_context` passes on a traced future and a result alike, and limits neither.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
opentelemetry = "0.31"
reqwest = { version = "0.13.6", default-features = false }
tokio = { version = "1.55.1", features = ["full"] }

//- src/main.rs
use std::time::Duration;

use anyhow::Context as _;
use opentelemetry::Context;
use opentelemetry::trace::FutureExt;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let http = reqwest::Client::builder().build().with_context(|| "no TLS backend")?;
    let bare = http.get("http://catalogue/items").send(); //~ missing-deadline error
    bare.with_context(Context::current()).await?;

    let timed = http.get("http://catalogue/prices").send().with_context(Context::current());
    let response = tokio::time::timeout(Duration::from_secs(5), timed).await??;
    response.text().await?; //~ missing-deadline error
    Ok(())
}
