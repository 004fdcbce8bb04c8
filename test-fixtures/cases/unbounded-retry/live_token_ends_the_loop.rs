//! Fine: each pause races the caller's token, so the caller can end the retrying.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn register(http: &Client, url: &str, stop: &CancellationToken) -> Option<u16> {
    loop {
        if let Ok(response) = http.put(url).timeout(Duration::from_secs(3)).send().await {
            return Some(response.status().as_u16());
        }
        tokio::select! {
            () = stop.cancelled() => return None,
            () = sleep(Duration::from_secs(1)) => {}
        }
    }
}
