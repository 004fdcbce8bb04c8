//! The first helper times a task that its caller has cancelled. Nothing has asked the second task to stop.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

async fn has_ended(task: JoinHandle<()>) -> bool {
    timeout(Duration::from_secs(3), task).await.is_ok()
}

pub async fn run(url: String) -> bool {
    let stop = CancellationToken::new();
    let token = stop.clone();
    let task = tokio::spawn(async move {
        token.run_until_cancelled(reqwest::get(url)).await;
    });
    stop.cancel();
    has_ended(task).await
}

async fn has_answered(task: JoinHandle<()>) -> bool {
    timeout(Duration::from_secs(3), task).await.is_ok() //~ leaky-timeout
}

pub async fn ping(url: String) -> bool {
    let task = tokio::spawn(async move {
        let _ = reqwest::get(url).await;
    });
    has_answered(task).await
}
