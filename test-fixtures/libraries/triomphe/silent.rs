//! Fine: the shared client keeps its timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.12"
triomphe = "0.1"

//- src/lib.rs
use std::time::Duration;

use triomphe::Arc;

pub struct Prober {
    client: Arc<reqwest::Client>,
}

impl Prober {
    pub fn new() -> reqwest::Result<Self> {
        Ok(Self { client: Arc::new(reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?) })
    }

    pub async fn is_up(&self, url: &str) -> bool {
        Arc::clone(&self.client).head(url).send().await.is_ok()
    }
}
