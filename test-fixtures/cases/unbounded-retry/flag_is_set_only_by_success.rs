//! Fault: the loop runs until `delivered`, which only a success sets.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

async fn deliver(http: &Client, url: &str) -> bool {
    http.put(url).timeout(Duration::from_secs(3)).send().await.is_ok()
}

#[rustfmt::skip]
pub async fn hand_over(http: &Client, url: &str) {
    let mut delivered = false;
    while !delivered { //~ unbounded-retry
        if deliver(http, url).await {
            delivered = true;
        } else {
            sleep(Duration::from_secs(1)).await;
        }
    }
}
