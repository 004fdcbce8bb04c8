//! Fault: backon's four attempts of 2 s and its 7 s of pauses do not fit in 12 s.

use std::time::Duration;

use backon::ExponentialBuilder;
use backon::Retryable;
use reqwest::Client;
use tokio::time::timeout;

async fn read(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).timeout(Duration::from_secs(2)).send().await?.text().await
}

pub async fn glossary(http: &Client, url: &str) -> anyhow::Result<String> {
    let work = (|| read(http, url)).retry(ExponentialBuilder::default());
    Ok(timeout(Duration::from_secs(12), work).await??) //~ budget-overrun
}
