//! Fine: the parent has already fired, so releasing the lease needs a token that has not.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

async fn call(request: reqwest::RequestBuilder, stop: &CancellationToken) -> bool {
    matches!(stop.run_until_cancelled(request.send()).await, Some(Ok(_)))
}

pub async fn hold_lease(http: &Client, url: &str, stop: &CancellationToken) -> anyhow::Result<bool> {
    call(http.put(url), stop).await;
    stop.cancelled().await;
    let clean_up = CancellationToken::new();
    Ok(timeout(Duration::from_secs(2), call(http.delete(url), &clean_up)).await?)
}
