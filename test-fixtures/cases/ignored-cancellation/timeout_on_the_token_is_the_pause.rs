//! Fine: the minute's pause is a timeout around `cancelled`, so it ends as soon as the token fires.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

const PAUSE: Duration = Duration::from_secs(60);

pub async fn heartbeat(http: &Client, url: &str, stop: CancellationToken) {
    loop {
        if let Err(error) = http.put(url).timeout(Duration::from_secs(1)).send().await {
            tracing::warn!(%error, "beat missed");
        }
        if timeout(PAUSE, stop.cancelled()).await.is_ok() {
            return;
        }
    }
}
