//! Fine: each round asks for another height.
use std::time::Duration;
async fn at(client: &reqwest::Client, height: u64) -> anyhow::Result<u64> {
    let rows: Vec<u64> = client.get(format!("http://127.0.0.1:1/{height}")).send().await?.json().await?;
    rows.into_iter().min().ok_or(anyhow::anyhow!("none"))
}
async fn first(client: &reqwest::Client, from: u64, to: u64) -> anyhow::Result<u64> {
    for height in from..(to + 1) {
        if let Ok(found) = at(client, height).await {
            return Ok(found);
        }
    }
    anyhow::bail!("none")
}
#[tokio::main]
async fn main() {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap();
    let tip = std::env::args().count() as u64;
    println!("{:?}", first(&client, tip, tip * 100).await);
}
