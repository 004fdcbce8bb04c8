//! Fault: the way out for a request that cannot be cloned is no cap, so the loop is to blame and not its caller.

use std::time::Duration;

async fn deliver(request: reqwest::RequestBuilder) {
    loop { //~ unbounded-retry
        let Some(copy) = request.try_clone() else { return };
        if copy.send().await.is_ok() {
            return;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

pub async fn flush(url: &str) {
    deliver(reqwest::Client::new().put(url)).await
}
