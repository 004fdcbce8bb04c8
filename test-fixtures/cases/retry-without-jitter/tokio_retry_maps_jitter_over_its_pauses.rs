//! Fine: the strategy passes each pause through `jitter`.

use std::time::Duration;

use reqwest::Client;
use tokio_retry::Retry;
use tokio_retry::strategy::{ExponentialBackoff, jitter};

fn pauses() -> impl Iterator<Item = Duration> {
    ExponentialBackoff::from_millis(2).factor(50).map(jitter).take(4)
}

pub async fn index(http: &Client, url: &str) -> reqwest::Result<String> {
    Retry::start(pauses(), || http.get(url).send()).await?.text().await
}
