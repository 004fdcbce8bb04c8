//! Fault: the random number labels the request, and the pause is the same for every client.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

#[rustfmt::skip]
pub async fn chapter(http: &Client, url: &str) -> anyhow::Result<String> {
    for round in 0..5 { //~ retry-without-jitter
        let trace = rand::random::<u64>();
        if let Ok(response) = http.get(url).header("x-trace", trace).send().await {
            return Ok(response.text().await?);
        }
        sleep(Duration::from_millis(100 << round)).await;
    }
    anyhow::bail!("{url} is unavailable")
}
