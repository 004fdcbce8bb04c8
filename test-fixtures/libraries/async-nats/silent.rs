//! Fine: connects, requests and acknowledgements have limits by default, and a subscriber waits by design.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
async-nats = "0.53.0"
futures = "0.3.34"

//- src/lib.rs
use futures::StreamExt;

pub async fn relay(url: &str) -> anyhow::Result<()> {
    let client = async_nats::connect(url).await?;
    let streams = async_nats::jetstream::new(client.clone());
    let mut orders = client.subscribe("orders").await?;
    while let Some(order) = orders.next().await {
        let quote = client.request("quotes", order.payload).await?;
        streams.publish("audit", quote.payload).await?.await?;
    }
    Ok(())
}
