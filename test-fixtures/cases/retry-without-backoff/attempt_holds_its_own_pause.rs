//! The first attempt sleeps before it reports its failure. The second reports it at once.

use std::time::Duration;

async fn patient(url: &str) -> reqwest::Result<reqwest::Response> {
    let outcome = reqwest::get(url).await;
    if outcome.is_err() {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    outcome
}

async fn hasty(url: &str) -> reqwest::Result<reqwest::Response> {
    reqwest::get(url).await
}

pub async fn wake(url: &str) {
    for _ in 0..5 {
        if patient(url).await.is_ok() {
            break;
        }
    }
    for _ in 0..5 { //~ retry-without-backoff
        if hasty(url).await.is_ok() {
            break;
        }
    }
}
