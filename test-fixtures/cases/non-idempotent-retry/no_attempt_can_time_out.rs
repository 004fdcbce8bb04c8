//! The client has no limit, which is another rule's concern: no attempt ends in a timeout.

use std::time::Duration;

pub async fn report(url: &str, event: &str) {
    let http = reqwest::Client::new();
    for _ in 0..3 {
        if http.post(url).json(&event).send().await.is_ok() {
            break;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
