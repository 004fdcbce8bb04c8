//! A loop that drains a stream ends with it. One that polls a server may never end.

use std::time::Duration;

use futures::{Stream, StreamExt};
use reqwest::Client;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn drain(http: &Client, mut urls: impl Stream<Item = String> + Unpin, _stop: CancellationToken) {
    while let Some(url) = urls.next().await {
        let _ = http.delete(url).send().await;
        sleep(Duration::from_millis(100)).await;
    }
}

pub async fn poll(http: &Client, url: &str, _stop: CancellationToken) {
    while http.get(url).send().await.is_err() {
        sleep(Duration::from_millis(100)).await; //~ ignored-cancellation
    }
}
