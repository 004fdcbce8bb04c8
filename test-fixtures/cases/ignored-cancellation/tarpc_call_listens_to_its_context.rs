//! A poll that hands its context to each RPC ends with that context. One that polls over HTTP does not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", default-features = false }
tarpc = "0.38"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use tarpc::client::RpcError;
use tarpc::context::Context;
use tokio::time::sleep;

#[tarpc::service]
pub trait Jobs {
    async fn is_done(job: u64) -> bool;
}

pub async fn over_rpc(jobs: &JobsClient, context: Context, job: u64) -> Result<(), RpcError> {
    while !jobs.is_done(context, job).await? {
        sleep(Duration::from_millis(100)).await;
    }
    Ok(())
}

pub async fn over_http(http: &reqwest::Client, _context: Context, url: &str) -> reqwest::Result<()> {
    while !http.get(url).send().await?.status().is_success() {
        sleep(Duration::from_millis(100)).await; //~ ignored-cancellation
    }
    Ok(())
}
