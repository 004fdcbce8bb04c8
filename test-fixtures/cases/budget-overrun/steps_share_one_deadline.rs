//! Fine: each step gets at most what is left of one 4 s deadline, inside the 5 s total.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{Instant, timeout};

async fn step(http: &Client, url: String, deadline: Instant) -> reqwest::Result<()> {
    let left = deadline.saturating_duration_since(Instant::now());
    http.put(url).timeout(left.min(Duration::from_secs(3))).send().await.map(drop)
}

pub async fn place(http: &Client, order: &str) -> anyhow::Result<()> {
    let deadline = Instant::now() + Duration::from_secs(4);
    let steps = async {
        step(http, format!("{order}/payment"), deadline).await?;
        step(http, format!("{order}/stock"), deadline).await?;
        step(http, format!("{order}/shipping"), deadline).await
    };
    Ok(timeout(Duration::from_secs(5), steps).await??)
}
