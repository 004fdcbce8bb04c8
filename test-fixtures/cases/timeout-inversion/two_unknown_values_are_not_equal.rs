//! Fine: both limits come from an outside caller, and nothing says how they compare.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

pub struct Limits {
    pub total: Duration,
    pub call: Duration,
}

async fn read(http: &Client, url: &str, limit: Duration) -> reqwest::Result<String> {
    http.get(url).timeout(limit).send().await?.text().await
}

pub async fn relay(http: &Client, url: &str, limits: &Limits) -> anyhow::Result<String> {
    Ok(timeout(limits.total, read(http, url, limits.call)).await??)
}
