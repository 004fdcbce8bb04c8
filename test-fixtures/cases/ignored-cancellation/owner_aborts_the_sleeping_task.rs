//! The first owner aborts its task when the token fires. The second waits for the pause to end.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn run_sweeper(stop: CancellationToken) {
    let token = stop.clone();
    let task = tokio::spawn(async move {
        while !token.is_cancelled() {
            sleep(Duration::from_secs(60)).await;
        }
    });
    stop.cancelled().await;
    task.abort();
}

pub async fn run_reporter(stop: CancellationToken) {
    let token = stop.clone();
    let task = tokio::spawn(async move {
        while !token.is_cancelled() {
            sleep(Duration::from_secs(60)).await; //~ ignored-cancellation
        }
    });
    stop.cancelled().await;
    let _ = task.await;
}
