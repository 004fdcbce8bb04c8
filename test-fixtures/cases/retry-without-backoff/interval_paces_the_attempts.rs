//! Fine: the tick at the top of the loop keeps the attempts a second apart.

use std::time::Duration;

use reqwest::Client;

pub async fn chapter(http: &Client, url: &str) -> anyhow::Result<String> {
    let mut ticks = tokio::time::interval(Duration::from_secs(1));
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    for _ in 0..5 {
        ticks.tick().await;
        if let Ok(response) = http.get(url).send().await {
            return Ok(response.text().await?);
        }
    }
    anyhow::bail!("{url} is unavailable")
}
