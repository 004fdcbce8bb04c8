//! Fault: left at their defaults, the settings give the upstream call 45 s inside a 15 s request.

use std::time::Duration;

use reqwest::Client;
use serde::Deserialize;
use tokio::time::timeout;

#[derive(Deserialize)]
pub struct Settings {
    #[serde(default = "request_secs")]
    request_secs: u64,
    #[serde(default = "upstream_secs")]
    upstream_secs: u64,
}

fn request_secs() -> u64 {
    15
}

fn upstream_secs() -> u64 {
    45
}

async fn upstream(settings: &Settings, url: &str) -> reqwest::Result<String> {
    let limit = Duration::from_secs(settings.upstream_secs);
    let http = Client::builder().timeout(limit).build()?; //~ timeout-inversion
    http.get(url).send().await?.text().await
}

pub async fn handle(settings: &Settings, url: &str) -> anyhow::Result<String> {
    let limit = Duration::from_secs(settings.request_secs);
    Ok(timeout(limit, upstream(settings, url)).await??)
}
