//! Fault: the wrapped client has no limit, and the wrapper adds none.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
reqwest-middleware = "0.5"

//- src/lib.rs
use reqwest_middleware::{ClientBuilder, ClientWithMiddleware};

pub struct Probe {
    client: ClientWithMiddleware,
}

impl Probe {
    pub fn new() -> Self {
        Self { client: ClientBuilder::new(reqwest::Client::new()).build() }
    }

    pub async fn is_up(&self, url: &str) -> bool {
        self.client.get(url).send().await.is_ok() //~ missing-deadline
    }
}
