//! Fine: the handler's state makes a client with a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
poem = "3"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

use poem::{handler, web::Data};

pub struct Prober;

impl Prober {
    async fn is_up(&self) -> bool {
        let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap();
        client.get("http://localhost/ping").send().await.is_ok()
    }
}

#[handler]
pub async fn ping(prober: Data<&Prober>) -> String {
    prober.is_up().await.to_string()
}
