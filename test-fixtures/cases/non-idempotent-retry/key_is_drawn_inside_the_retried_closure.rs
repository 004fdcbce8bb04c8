//! Fault: the function that backon repeats draws the key itself, so each attempt has a new one.

use std::time::Duration;

use backon::ExponentialBuilder;
use backon::Retryable;
use reqwest::Client;

async fn refund(http: &Client, url: &str) -> reqwest::Result<()> {
    let key = rand::random::<u64>().to_string();
    let request = http.post(url).header("idempotency-key", key).timeout(Duration::from_secs(5));
    request.send().await?.error_for_status().map(drop) //~ non-idempotent-retry
}

pub async fn give_back(http: &Client, url: &str) -> reqwest::Result<()> {
    (|| refund(http, url)).retry(ExponentialBuilder::default()).await
}
