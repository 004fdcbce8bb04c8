//! Fine: only a failure to connect is retried, and then the server has seen nothing.

use std::time::Duration;

use backon::ExponentialBuilder;
use backon::Retryable;
use reqwest::Client;

async fn charge(http: &Client, url: &str, cents: u64) -> reqwest::Result<()> {
    let response = http.post(url).json(&cents).timeout(Duration::from_secs(8)).send().await?;
    response.error_for_status().map(drop)
}

pub async fn pay(http: &Client, url: &str, cents: u64) -> reqwest::Result<()> {
    (|| charge(http, url, cents)).retry(ExponentialBuilder::default()).when(|error| error.is_connect()).await
}
