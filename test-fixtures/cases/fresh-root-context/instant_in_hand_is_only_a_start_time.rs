//! Fine: the caller's `Instant` feeds a log line and no timeout, so it is not a deadline to inherit.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{Instant, timeout_at};

async fn read(http: &Client, url: &str, by: Instant) -> anyhow::Result<String> {
    let exchange = async { http.get(url).send().await?.text().await };
    Ok(timeout_at(by, exchange).await??)
}

pub async fn page(http: &Client, url: &str, received: Instant) -> anyhow::Result<String> {
    let text = read(http, url, Instant::now() + Duration::from_secs(3)).await?;
    tracing::info!(took = ?received.elapsed(), "page served");
    Ok(text)
}
