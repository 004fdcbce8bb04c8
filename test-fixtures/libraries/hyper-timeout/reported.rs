//! Fault: the connector is given a connect timeout and no read timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hyper = "1"
hyper-timeout = "0.5"
hyper-util = "0.1"

//- src/lib.rs
use std::time::Duration;

use hyper_timeout::TimeoutConnector;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;

pub async fn is_up(uri: hyper::Uri) -> bool {
    let mut connector = TimeoutConnector::new(HttpConnector::new());
    connector.set_connect_timeout(Some(Duration::from_secs(2)));
    let client: Client<_, String> = Client::builder(TokioExecutor::new()).build(connector);
    client.get(uri).await.is_ok() //~ missing-deadline
}
