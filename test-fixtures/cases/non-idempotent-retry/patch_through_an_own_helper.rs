//! Fault: the helper repeats on any error, a timeout included, which suits the PUT but not the PATCH.

use std::time::Duration;

use reqwest::Client;
use reqwest::Method;
use tokio::time::sleep;

async fn retry<T, F: Future<Output = reqwest::Result<T>>>(action: impl Fn() -> F) -> reqwest::Result<T> {
    for _ in 0..2 {
        if let Ok(value) = action().await {
            return Ok(value);
        }
        sleep(Duration::from_secs(1)).await;
    }
    action().await
}

pub async fn top_up(url: &str, cents: u64) -> reqwest::Result<()> {
    let http = Client::builder().timeout(Duration::from_secs(3)).build()?;
    retry(|| http.put(url).send()).await?;
    retry(|| http.request(Method::PATCH, url).json(&cents).send()).await?; //~ non-idempotent-retry
    Ok(())
}
