//! Fault: two requests run side by side, and the timeout wraps only the first.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn price(http: &Client, base: &str) -> reqwest::Result<u64> {
    http.get(format!("{base}/price")).send().await?.json().await
}

async fn stock(http: &Client, base: &str) -> reqwest::Result<u64> {
    let response = http.get(format!("{base}/stock")).send().await?; //~ missing-deadline
    response.json().await
}

pub async fn offer(base: &str) -> anyhow::Result<(u64, u64)> {
    let http = Client::new();
    let (price, stock) =
        tokio::join!(timeout(Duration::from_secs(2), price(&http, base)), stock(&http, base));
    Ok((price??, stock?))
}
