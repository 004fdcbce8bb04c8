//! Fault: the local `timeout` logs a slow call afterwards, and never gives up on one.

use std::time::Duration;
use std::time::Instant;

use reqwest::Client;

async fn timeout<T>(expected: Duration, work: impl Future<Output = T>) -> T {
    let started = Instant::now();
    let value = work.await;
    if started.elapsed() > expected {
        tracing::warn!("slow call");
    }
    value
}

pub async fn evict(url: &str) -> bool {
    let request = Client::new().delete(url).send(); //~ missing-deadline
    timeout(Duration::from_secs(2), request).await.is_ok()
}
