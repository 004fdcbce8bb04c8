//! Fine: the token is read every round, and no wait in the round reaches 5 s.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn ready(http: &Client, url: &str, stop: &CancellationToken) -> reqwest::Result<bool> {
    loop {
        if stop.is_cancelled() {
            return Ok(false);
        }
        let response = http.head(url).timeout(Duration::from_secs(2)).send().await?;
        if response.status().is_success() {
            return Ok(true);
        }
        sleep(Duration::from_millis(100)).await;
    }
}
