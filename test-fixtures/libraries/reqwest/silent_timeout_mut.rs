//! Fine: each request is given a timeout before it is executed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

pub async fn made(url: reqwest::Url) -> reqwest::Result<reqwest::Response> {
    let mut request = reqwest::Request::new(reqwest::Method::GET, url);
    request.timeout_mut().replace(Duration::from_secs(5));
    reqwest::Client::new().execute(request).await
}

pub async fn given(mut request: reqwest::Request) -> reqwest::Result<reqwest::Response> {
    request.timeout_mut().get_or_insert(Duration::from_secs(5));
    reqwest::Client::new().execute(request).await
}
