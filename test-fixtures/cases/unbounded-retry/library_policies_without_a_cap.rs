//! Fault: backon's cap is lifted, and tokio-retry's `max_delay` limits a pause but not their number.

use std::time::Duration;

use backon::ExponentialBuilder;
use backon::Retryable;
use reqwest::Client;
use tokio_retry::Retry;
use tokio_retry::strategy::ExponentialBackoff;

async fn read(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn glossary(http: &Client, url: &str) -> reqwest::Result<String> {
    let policy = ExponentialBuilder::default().with_max_delay(Duration::from_secs(5)).without_max_times();
    (|| read(http, url)).retry(policy).await //~ unbounded-retry
}

pub async fn index(http: &Client, url: &str) -> reqwest::Result<String> {
    let pauses = ExponentialBackoff::from_millis(2).factor(50).max_delay(Duration::from_secs(5));
    Retry::start(pauses, || read(http, url)).await //~ unbounded-retry
}
