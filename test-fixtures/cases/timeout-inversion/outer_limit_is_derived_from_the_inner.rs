//! Fine: whatever the caller chooses for the request, the enclosing timeout is a second longer.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const MARGIN: Duration = Duration::from_secs(1);

async fn read(http: &Client, url: &str, limit: Duration) -> reqwest::Result<String> {
    http.get(url).timeout(limit).send().await?.text().await
}

pub async fn page(http: &Client, url: &str, limit: Duration) -> anyhow::Result<String> {
    let work = read(http, url, limit);
    Ok(timeout(limit + MARGIN, work).await??)
}
