//! Fine: a limit on the client, on the request or on each read, and the blocking client's default.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

use reqwest::{Client, Result};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn on_the_client(url: &str) -> Result<String> {
    Client::builder().timeout(LIMIT).build()?.get(url).send().await?.text().await
}

pub async fn on_the_request(url: &str) -> Result<String> {
    let client = Client::new();
    let request = client.get(url).timeout(LIMIT).build()?;
    client.execute(request).await?.text().await
}

pub async fn download(url: &str) -> Result<usize> {
    let mut response = Client::builder().read_timeout(LIMIT).build()?.get(url).send().await?;
    let mut size = 0;
    while let Some(chunk) = response.chunk().await? {
        size += chunk.len();
    }
    Ok(size)
}

pub fn blocking(url: &str) -> Result<String> {
    reqwest::blocking::get(url)?.text()
}
