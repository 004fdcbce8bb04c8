//! Fault: the loop checks a token, but its only caller passes a new one that nobody else holds.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

async fn register(http: &Client, url: &str, stop: CancellationToken) -> Option<u16> {
    while !stop.is_cancelled() {
        match http.put(url).send().await {
            Ok(response) => return Some(response.status().as_u16()),
            Err(_) => sleep(Duration::from_secs(1)).await,
        }
    }
    None
}

pub async fn join_cluster(http: &Client, url: &str) -> bool {
    register(http, url, CancellationToken::new()).await.is_some() //~ unbounded-retry
}
