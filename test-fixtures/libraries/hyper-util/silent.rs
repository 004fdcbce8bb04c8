//! Fine: the request runs under a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hyper = "1"
hyper-util = "0.1"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use hyper_util::client::legacy::Client;
use hyper_util::rt::TokioExecutor;

pub async fn is_up(uri: hyper::Uri) -> bool {
    let client = Client::builder(TokioExecutor::new()).build_http::<String>();
    matches!(tokio::time::timeout(Duration::from_secs(2), client.get(uri)).await, Ok(Ok(_)))
}
