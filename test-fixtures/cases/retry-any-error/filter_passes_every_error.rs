//! A filter that is always true sorts nothing.

use backon::{ExponentialBuilder, Retryable};
use reqwest::Client;

async fn fetch(client: &Client, url: &str) -> reqwest::Result<String> {
    client.get(url).send().await?.error_for_status()?.text().await
}

pub async fn prices(client: &Client, url: &str) -> reqwest::Result<String> {
    (|| fetch(client, url)).retry(ExponentialBuilder::default()).when(|_| true).await //~ retry-any-error
}

pub async fn stock(client: &Client, url: &str) -> reqwest::Result<String> {
    (|| fetch(client, url)).retry(ExponentialBuilder::default()).when(|error| error.is_timeout()).await
}
