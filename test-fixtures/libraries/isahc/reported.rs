//! Fault: the shortcut has no limit, and a connect timeout does not cover the response.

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

use isahc::HttpClient;
use isahc::prelude::*;

pub fn is_up(url: &str) -> bool {
    isahc::head(url).is_ok() //~ missing-deadline
}

pub async fn page(url: &str) -> anyhow::Result<String> {
    let client = HttpClient::builder().connect_timeout(Duration::from_secs(2)).build()?;
    let mut response = client.get_async(url).await?; //~ missing-deadline
    Ok(response.text().await?)
}
