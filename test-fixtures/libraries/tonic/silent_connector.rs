//! Fine: the connector may hold a limit of its own.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
hyper-util = "0.1"
tonic = "0.14"

//- src/lib.rs
use std::time::Duration;

use hyper_util::client::legacy::connect::HttpConnector;
use tonic::transport::{Channel, Endpoint, Error};

pub async fn open() -> Result<Channel, Error> {
    let mut connector = HttpConnector::new();
    connector.set_connect_timeout(Some(Duration::from_secs(5)));
    Endpoint::from_static("http://localhost:50051").connect_with_connector(connector).await
}
