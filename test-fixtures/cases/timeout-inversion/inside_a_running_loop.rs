//! Fault: a raised flag that keeps a loop going is no request to shut down, so the timeout is no grace period.
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub async fn poll(http: reqwest::Client, running: &AtomicBool) {
    while running.load(Ordering::Relaxed) {
        let request = http.get("http://feed/").timeout(Duration::from_secs(30)); //~ timeout-inversion
        let _ = tokio::time::timeout(Duration::from_secs(5), request.send()).await;
    }
}
