//! Fine: the inner limit is the smaller of 30 s and what is left of the 5 s deadline.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{Instant, timeout_at};

const CEILING: Duration = Duration::from_secs(30);

async fn read(http: &Client, url: &str, deadline: Instant) -> reqwest::Result<String> {
    let remaining = deadline.saturating_duration_since(Instant::now());
    http.get(url).timeout(remaining.min(CEILING)).send().await?.text().await
}

pub async fn page(http: &Client, url: &str) -> anyhow::Result<String> {
    let deadline = Instant::now() + Duration::from_secs(5);
    Ok(timeout_at(deadline, read(http, url, deadline)).await??)
}
