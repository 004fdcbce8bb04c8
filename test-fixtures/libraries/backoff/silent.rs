//! Fine: the default policy gives up after 15 minutes, also in a loop written out in full.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
backoff = { version = "0.4.0", features = ["tokio"] }
reqwest = { version = "0.13.6", features = ["blocking"] }

//- src/lib.rs
use backoff::ExponentialBackoff;
use backoff::backoff::Backoff;
use reqwest::Client;

async fn fetch(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn prices(http: &Client, url: &str) -> reqwest::Result<String> {
    backoff::future::retry(ExponentialBackoff::default(), || async { Ok(fetch(http, url).await?) }).await
}

pub fn status_now(url: &str) -> reqwest::Result<u16> {
    let mut policy = ExponentialBackoff::default();
    loop {
        match reqwest::blocking::get(url) {
            Ok(response) => return Ok(response.status().as_u16()),
            Err(error) => std::thread::sleep(policy.next_backoff().ok_or(error)?),
        }
    }
}
