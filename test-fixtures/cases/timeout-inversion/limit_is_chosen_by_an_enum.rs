//! Fault: the preview asks for the bulk tier, whose 90 s does not fit its own 10 s.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

enum Tier {
    Quick,
    Bulk,
}

impl Tier {
    fn limit(&self) -> Duration {
        match self {
            Self::Quick => Duration::from_secs(2),
            Self::Bulk => Duration::from_secs(90),
        }
    }
}

async fn read(http: &Client, url: &str, tier: Tier) -> reqwest::Result<String> {
    let request = http.get(url).timeout(tier.limit()); //~ timeout-inversion
    request.send().await?.text().await
}

pub async fn title(http: &Client, url: &str) -> reqwest::Result<String> {
    read(http, url, Tier::Quick).await
}

pub async fn preview(http: &Client, url: &str) -> anyhow::Result<String> {
    Ok(timeout(Duration::from_secs(10), read(http, url, Tier::Bulk)).await??)
}
