//! Fault: the caller's limit is unknown, but the very same value is used inside and outside.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

pub struct Relay {
    http: Client,
    limit: Duration,
}

impl Relay {
    pub fn new(http: Client, limit: Duration) -> Self {
        Self { http, limit }
    }

    pub async fn relay(&self, url: &str) -> anyhow::Result<String> {
        Ok(timeout(self.limit, self.read(url)).await??)
    }

    async fn read(&self, url: &str) -> reqwest::Result<String> {
        let request = self.http.get(url).timeout(self.limit); //~ timeout-inversion
        request.send().await?.text().await
    }
}
