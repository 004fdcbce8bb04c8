//! The first task hands the token on, so cancelling may stop it. The second never sees the token.

use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

async fn scan(root: String, stop: CancellationToken) {
    crawler::walk(root, stop).await;
}

pub async fn lent(root: String) {
    let stop = CancellationToken::new();
    let task = tokio::spawn(scan(root, stop.clone()));
    if timeout(Duration::from_secs(5), task).await.is_err() {
        stop.cancel();
    }
}

pub async fn withheld(root: String) {
    let stop = CancellationToken::new();
    let task = tokio::spawn(async move { crawler::walk_all(root).await });
    if timeout(Duration::from_secs(5), task).await.is_err() { //~ leaky-timeout
        stop.cancel();
    }
}
