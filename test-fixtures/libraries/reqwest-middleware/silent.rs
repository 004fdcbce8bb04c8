//! Fine: the wrapper keeps the timeout of the client inside it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.13"
reqwest-middleware = "0.5"

//- src/lib.rs
use std::time::Duration;

use reqwest_middleware::{ClientBuilder, ClientWithMiddleware};

pub struct Pages {
    client: ClientWithMiddleware,
}

impl Pages {
    pub fn new() -> anyhow::Result<Self> {
        let inner = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
        Ok(Self { client: ClientBuilder::new(inner).build() })
    }

    pub async fn page(&self, url: &str) -> anyhow::Result<String> {
        Ok(self.client.get(url).send().await?.text().await?)
    }
}
