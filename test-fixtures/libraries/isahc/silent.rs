//! Fine: a timeout on the client or on the request covers the body too.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
isahc = "2"

//- src/lib.rs
use std::time::Duration;

use isahc::prelude::*;
use isahc::{HttpClient, Request};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn page(url: &str) -> anyhow::Result<String> {
    Ok(HttpClient::builder().timeout(LIMIT).build()?.get_async(url).await?.text().await?)
}

pub fn page_now(url: &str) -> anyhow::Result<String> {
    Ok(Request::get(url).timeout(LIMIT).body(())?.send()?.text()?)
}
