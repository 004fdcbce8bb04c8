//! Fine: the connect and each call have a default, and a subscription is read by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
jsonrpsee = "0.26"

//- src/lib.rs
use jsonrpsee::core::client::{Subscription, SubscriptionClientT};
use jsonrpsee::rpc_params;
use jsonrpsee::ws_client::WsClientBuilder;

pub async fn follow(url: &str) -> anyhow::Result<()> {
    let client = WsClientBuilder::default().build(url).await?;
    let mut heights: Subscription<u64> = client.subscribe("follow", rpc_params![], "unfollow").await?;
    while let Some(height) = heights.next().await {
        println!("{}", height?);
    }
    Ok(())
}
