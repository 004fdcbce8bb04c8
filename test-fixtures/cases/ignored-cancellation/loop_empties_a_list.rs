//! The first loop ends with its list. The second polls for ever.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

const LIMIT: Duration = Duration::from_secs(1);

pub async fn purge(client: &Client, mut urls: Vec<String>, _stop: CancellationToken) {
    while let Some(url) = urls.pop() {
        let _ = client.delete(url).timeout(LIMIT).send().await;
        sleep(Duration::from_millis(100)).await;
    }
}

pub async fn keep_purged(client: &Client, url: &str, _stop: CancellationToken) {
    loop {
        let _ = client.delete(url).timeout(LIMIT).send().await;
        sleep(Duration::from_millis(100)).await; //~ ignored-cancellation
    }
}
