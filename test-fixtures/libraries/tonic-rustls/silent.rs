//! Fine: the endpoint limits each call.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tonic = "0.14"
tonic-rustls = "0.3"

//- src/lib.rs
use std::time::Duration;

mod shop {
    tonic::include_proto!("shop");
}

pub async fn restock() -> anyhow::Result<()> {
    let endpoint = tonic_rustls::Endpoint::from_static("https://stock");
    let channel = endpoint.timeout(Duration::from_secs(5)).connect_lazy();
    shop::stock_client::StockClient::new(channel).refill(()).await?;
    Ok(())
}
