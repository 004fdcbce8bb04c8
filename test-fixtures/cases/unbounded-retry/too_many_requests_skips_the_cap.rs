//! Fault: a 429 is a failure too, and its `continue` goes round without passing the counter.

use std::time::Duration;

use reqwest::Client;
use reqwest::StatusCode;
use tokio::time::sleep;

#[rustfmt::skip]
pub async fn search(http: &Client, url: &str) -> anyhow::Result<String> {
    let mut failures = 0;
    loop { //~ unbounded-retry
        let response = http.get(url).send().await?;
        if response.status() == StatusCode::TOO_MANY_REQUESTS {
            sleep(Duration::from_secs(2)).await;
            continue;
        }
        if response.status().is_success() {
            return Ok(response.text().await?);
        }
        failures += 1;
        anyhow::ensure!(failures < 3, "search keeps failing");
        sleep(Duration::from_secs(1)).await;
    }
}
