//! Fine: a balanced channel has the timeout of its endpoints, and of unknown ones nothing is known.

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
use std::time::Duration;

use tokio::sync::mpsc::Sender;
use tonic::transport::channel::Change;
use tonic::transport::{Channel, Endpoint};

const LIMIT: Duration = Duration::from_secs(5);

mod pb {
    tonic::include_proto!("log");
}

async fn discover(changes: Sender<Change<u8, Endpoint>>) {
    let endpoint = Endpoint::from_static("http://log").timeout(LIMIT);
    let _ = changes.send(Change::Insert(0, endpoint)).await;
}

pub async fn record() -> anyhow::Result<()> {
    let (channel, changes) = Channel::balance_channel(8);
    tokio::spawn(discover(changes));
    pb::log_client::LogClient::new(channel).record(()).await?;
    Ok(())
}

pub async fn record_on_each(hosts: Vec<String>) -> anyhow::Result<()> {
    let (channel, changes) = Channel::balance_channel(8);
    for host in hosts {
        changes.try_send(Change::Insert(host.clone(), Endpoint::from_shared(host)?.timeout(LIMIT)))?;
    }
    pb::log_client::LogClient::new(channel).record(()).await?;
    Ok(())
}

pub async fn record_on_list() -> anyhow::Result<()> {
    let endpoints = ["http://a", "http://b"].iter().map(|it| Endpoint::from_static(it).timeout(LIMIT));
    pb::log_client::LogClient::new(Channel::balance_list(endpoints)).record(()).await?;
    Ok(())
}

pub async fn record_on(endpoint: Endpoint) -> anyhow::Result<()> {
    let (channel, changes) = Channel::balance_channel(8);
    changes.try_send(Change::Insert(0, endpoint))?;
    pb::log_client::LogClient::new(channel).record(()).await?;
    Ok(())
}
