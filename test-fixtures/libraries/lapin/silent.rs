//! Fine: the connect is under a timeout, heartbeats watch the calls, and a consumer waits by design.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
futures = "0.3.34"
lapin = "4.13.1"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use futures::StreamExt;
use lapin::{Connection, ConnectionProperties};

pub async fn print(uri: &str) -> anyhow::Result<()> {
    let connecting = Connection::connect(uri, ConnectionProperties::default());
    let channel = tokio::time::timeout(Duration::from_secs(5), connecting).await??.create_channel().await?;
    let mut orders = channel
        .basic_consume("orders".into(), "printer".into(), Default::default(), Default::default())
        .await?;
    while let Some(delivery) = orders.next().await {
        println!("{:?}", delivery?.data);
    }
    Ok(())
}
