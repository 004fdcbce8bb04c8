//! The handle of `abortable` stops the task, but only if it is used.

use std::time::Duration;

use futures::future::abortable;
use tokio::time::timeout;

pub async fn warm_up(url: String) {
    let (work, handle) = abortable(reqwest::get(url));
    if timeout(Duration::from_secs(5), tokio::spawn(work)).await.is_err() {
        handle.abort();
    }
}

pub async fn prefetch(url: String) -> bool {
    let (work, _handle) = abortable(reqwest::get(url));
    timeout(Duration::from_secs(5), tokio::spawn(work)).await.is_ok() //~ leaky-timeout
}
