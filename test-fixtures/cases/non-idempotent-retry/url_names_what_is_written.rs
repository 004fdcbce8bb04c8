//! A POST to a named resource, or to a search, is safe to repeat. One to a collection is not.

use std::time::Duration;

pub async fn publish(http: &reqwest::Client, base: &str, digest: &str, bytes: Vec<u8>) {
    for _ in 0..3 {
        if http.post(format!("{base}/blobs/{digest}")).body(bytes.clone()).send().await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    for _ in 0..3 {
        if http.post(format!("{base}/blobs/search")).json(&digest).send().await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    for _ in 0..3 {
        if http.post(format!("{base}/blobs/{digest}/comments")).json(&digest).send().await.is_ok() { //~ non-idempotent-retry
            break;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
