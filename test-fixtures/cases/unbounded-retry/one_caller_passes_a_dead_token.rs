//! The loop ends with its token, so the site is the call whose token nothing can cancel.

use reqwest::Response;
use tokio_util::sync::CancellationToken;

async fn fetch(url: &str, stop: &CancellationToken) -> Option<Response> {
    loop {
        if let Ok(reply) = reqwest::get(url).await {
            return Some(reply);
        }
        if stop.is_cancelled() {
            return None;
        }
    }
}

pub async fn prices(url: &str, stop: &CancellationToken) -> Option<Response> {
    fetch(url, stop).await
}

pub async fn stock(url: &str) -> Option<Response> {
    fetch(url, &CancellationToken::new()).await //~ unbounded-retry
}
