//! Fault: three 2 s attempts fit in 10 s, but not with a 3 s pause after each.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{sleep, timeout};

async fn attempts(http: &Client, url: &str) -> bool {
    for _ in 0..3 {
        if http.put(url).timeout(Duration::from_secs(2)).send().await.is_ok() {
            return true;
        }
        sleep(Duration::from_secs(3)).await;
    }
    false
}

pub async fn reserve(http: &Client, url: &str) -> anyhow::Result<bool> {
    Ok(timeout(Duration::from_secs(10), attempts(http, url)).await?) //~ budget-overrun
}
