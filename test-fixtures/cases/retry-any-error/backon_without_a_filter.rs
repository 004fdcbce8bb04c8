//! Fault: backon repeats every error unless told otherwise, and only the first call tells it.

use backon::ExponentialBuilder;
use backon::Retryable;
use reqwest::Client;

async fn read(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.error_for_status()?.text().await
}

pub async fn glossary(http: &Client, url: &str) -> reqwest::Result<String> {
    (|| read(http, url)).retry(ExponentialBuilder::default()).when(reqwest::Error::is_timeout).await
}

pub async fn index(http: &Client, url: &str) -> reqwest::Result<String> {
    (|| read(http, url)).retry(ExponentialBuilder::default()).await //~ retry-any-error
}
