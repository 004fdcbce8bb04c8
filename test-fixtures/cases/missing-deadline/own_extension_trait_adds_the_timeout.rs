//! Fine: the crate's extension method on futures puts a timeout around whatever it is called on.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

trait Limited: Future + Sized {
    async fn within(self, seconds: u64) -> anyhow::Result<Self::Output> {
        Ok(timeout(Duration::from_secs(seconds), self).await?)
    }
}

impl<F: Future> Limited for F {}

pub async fn motto(url: &str) -> anyhow::Result<String> {
    let response = Client::new().get(url).send().within(3).await??;
    Ok(response.text().within(3).await??)
}
