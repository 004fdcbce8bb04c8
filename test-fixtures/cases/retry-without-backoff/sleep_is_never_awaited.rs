//! Fault: the sleep is created and dropped, so no time passes between attempts.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

#[rustfmt::skip]
pub async fn chapter(http: &Client, url: &str) -> anyhow::Result<String> {
    for round in 0..5 { //~ retry-without-backoff
        if let Ok(response) = http.get(url).send().await {
            return Ok(response.text().await?);
        }
        let _pause = sleep(Duration::from_millis(100 << round));
    }
    anyhow::bail!("{url} is unavailable")
}
