//! Fine: an hour is not above the maximum, and the milliseconds are divided before they become seconds.

use std::time::Duration;

use reqwest::Client;

const CHECK_MS: u64 = 30_000;
const RESTORE: Duration = Duration::from_secs(60 * 60);

pub async fn healthy(http: &Client, url: &str) -> bool {
    http.head(url).timeout(Duration::from_secs(CHECK_MS / 1_000)).send().await.is_ok()
}

pub async fn restore(http: &Client, url: &str) -> bool {
    http.post(url).timeout(RESTORE).send().await.is_ok()
}
