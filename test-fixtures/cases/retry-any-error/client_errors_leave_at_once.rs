//! Fine: a 4xx status returns straight away, and only the other failures go round.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub async fn recipe(http: &Client, url: &str) -> anyhow::Result<String> {
    for attempt in 0..4 {
        if let Ok(response) = http.get(url).send().await {
            let status = response.status();
            if status.is_success() {
                return Ok(response.text().await?);
            }
            if status.is_client_error() {
                anyhow::bail!("{url} was refused with {status}");
            }
        }
        sleep(Duration::from_millis(100 << attempt)).await;
    }
    anyhow::bail!("{url} is unavailable")
}
