//! Fine: a failure narrows the range, whose bound has a type that is not known.
use std::time::Duration;
async fn lookup(client: &reqwest::Client, n: u64) -> anyhow::Result<Option<u64>> {
    Ok(client.get(format!("http://127.0.0.1:1/{n}")).send().await?.json().await?)
}
async fn head(client: &reqwest::Client) -> anyhow::Result<alloy::consensus::Header> {
    let block: alloy::rpc::types::Block = client.get("http://127.0.0.1:1/tip").send().await?.json().await?;
    Ok(block.header.inner)
}
async fn highest(client: &reqwest::Client, start: u64) -> anyhow::Result<Option<u64>> {
    let header = head(client).await?;
    let tip = header.number;
    let mut low = start;
    let mut high = tip;
    let mut best = None;
    while low <= high {
        let mid = low + (high - low) / 2;
        match lookup(client, mid).await {
            Ok(Some(_)) => { best = Some(mid); low = mid + 1; }
            Ok(None) => { high = mid - 1; }
            Err(e) => { tracing::warn!("{} {}", mid, e); high = mid - 1; }
        }
    }
    Ok(best)
}
#[tokio::main]
async fn main() {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap();
    println!("{:?}", highest(&client, 1).await);
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
alloy = { version = "1.6.3", features = ["full"] }
anyhow = "1"
reqwest = { version = "0.12", features = ["json"] }
tokio = { version = "1", features = ["full"] }
tracing = "0.1"
