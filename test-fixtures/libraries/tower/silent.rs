//! Fine: the stack's timeout covers a function and a gRPC channel alike.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }
tonic = "0.14"
tower = "0.5"

//- src/lib.rs
use std::time::Duration;

use tower::{BoxError, ServiceBuilder, ServiceExt, service_fn};

mod shop {
    tonic::include_proto!("shop");
}

async fn fetch(url: String) -> reqwest::Result<reqwest::Response> {
    reqwest::get(url).await
}

pub async fn timed(url: String) -> Result<reqwest::Response, BoxError> {
    ServiceBuilder::new().timeout(Duration::from_secs(5)).service(service_fn(fetch)).oneshot(url).await
}

pub async fn in_stock(item: shop::Item) -> bool {
    let channel = tonic::transport::Channel::from_static("http://stock:50051").connect_lazy();
    let service = ServiceBuilder::new().timeout(Duration::from_secs(5)).service(channel);
    shop::stock_client::StockClient::new(service).level(item).await.is_ok()
}
