//! Fine: the step's own deadline is never later than the caller's.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{Instant, timeout_at};

async fn read(http: &Client, url: &str, by: Instant) -> anyhow::Result<String> {
    let exchange = async { http.get(url).send().await?.text().await };
    Ok(timeout_at(by, exchange).await??)
}

pub async fn itinerary(http: &Client, base: &str, by: Instant) -> anyhow::Result<String> {
    let soon = (Instant::now() + Duration::from_secs(2)).min(by);
    let flights = read(http, &format!("{base}/flights"), soon).await?;
    let later = std::cmp::min(by, Instant::now() + Duration::from_secs(10));
    Ok(flights + &read(http, &format!("{base}/hotels"), later).await?)
}
