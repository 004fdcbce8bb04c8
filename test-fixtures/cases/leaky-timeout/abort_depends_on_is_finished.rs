//! The first task is aborted unless it has finished. The second is only reported.

use std::time::Duration;

use tokio::time::timeout;

pub async fn warm_up(url: String) {
    let mut task = tokio::spawn(reqwest::get(url));
    let _ = timeout(Duration::from_secs(5), &mut task).await;
    if !task.is_finished() {
        task.abort();
    }
}

pub async fn prefetch(url: String) {
    let mut task = tokio::spawn(reqwest::get(url));
    let _ = timeout(Duration::from_secs(5), &mut task).await; //~ leaky-timeout
    if !task.is_finished() {
        tracing::warn!("the prefetch is slow");
    }
}
