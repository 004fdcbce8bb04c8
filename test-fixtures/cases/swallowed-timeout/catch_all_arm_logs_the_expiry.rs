//! Fine: the arm that takes every other outcome logs it.

use std::time::Duration;

pub async fn claim(http: &reqwest::Client, url: &str) {
    match tokio::time::timeout(Duration::from_secs(1), http.put(url).send()).await {
        Ok(Ok(reply)) if reply.status().is_success() => {}
        _ => tracing::warn!("not claimed"),
    }
}
