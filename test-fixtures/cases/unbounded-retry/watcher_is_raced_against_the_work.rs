//! The first retry is dropped when the download beside it ends. The second is joined, and outlasts it.

use std::time::Duration;

use tokio::time::sleep;

async fn watch(url: &str) {
    while reqwest::get(url).await.is_err() {
        sleep(Duration::from_secs(1)).await;
    }
}

async fn announce(url: &str) {
    while reqwest::get(url).await.is_err() { //~ unbounded-retry warning
        sleep(Duration::from_secs(1)).await;
    }
}

#[tokio::main]
async fn main() {
    tokio::select! {
        _ = reqwest::get("http://origin/archive") => tracing::info!("downloaded"),
        () = watch("http://mirror/ready") => tracing::info!("the mirror is back"),
    }
    let _ = tokio::join!(reqwest::get("http://origin/index"), announce("http://tracker/here"));
}
