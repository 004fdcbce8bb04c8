//! The bare call is made only if the user has set the timeout to zero.

use std::time::Duration;

#[derive(serde::Deserialize)]
pub struct Settings {
    timeout_ms: u64,
    page_size: u64,
}

pub async fn feed(settings: &Settings) -> anyhow::Result<reqwest::Response> {
    if settings.timeout_ms > 0 {
        Ok(tokio::time::timeout(Duration::from_millis(settings.timeout_ms), reqwest::get("http://feed")).await??)
    } else {
        Ok(reqwest::get("http://feed").await?) //~ missing-deadline note
    }
}

pub async fn all(settings: &Settings) -> anyhow::Result<reqwest::Response> {
    anyhow::ensure!(settings.page_size == 0);
    Ok(reqwest::get("http://feed").await?) //~ missing-deadline
}
