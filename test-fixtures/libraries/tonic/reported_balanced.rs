//! Fault: the balanced endpoints have no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tonic = "0.14"

//- src/lib.rs
use tonic::transport::channel::Change;
use tonic::transport::{Channel, Endpoint};

mod pb {
    tonic::include_proto!("log");
}

pub async fn record() -> anyhow::Result<()> {
    let (channel, changes) = Channel::balance_channel(8);
    changes.send(Change::Insert(0, Endpoint::from_static("http://log"))).await?;
    pb::log_client::LogClient::new(channel).record(()).await?; //~ missing-deadline
    Ok(())
}

pub async fn record_on_list() -> anyhow::Result<()> {
    let endpoints = ["http://a", "http://b"].iter().map(|it| Endpoint::from_static(it));
    pb::log_client::LogClient::new(Channel::balance_list(endpoints)).record(()).await?; //~ missing-deadline
    Ok(())
}
