//! Fine: the key is formatted on each attempt, but always from the same order number.

use std::time::Duration;

use backon::ExponentialBuilder;
use backon::Retryable;
use reqwest::Client;

async fn refund(http: &Client, url: &str, order: u64) -> reqwest::Result<()> {
    let request =
        http.post(url).header("idempotency-key", format!("refund-{order}")).timeout(Duration::from_secs(5));
    request.send().await?.error_for_status().map(drop)
}

pub async fn give_back(http: &Client, url: &str, order: u64) -> reqwest::Result<()> {
    (|| refund(http, url, order)).retry(ExponentialBuilder::default()).await
}
