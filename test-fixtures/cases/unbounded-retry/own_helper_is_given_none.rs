//! Fault: the helper stops at its optional cap, and the second caller passes `None`.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

async fn retry<T, E>(cap: Option<u32>, action: impl AsyncFn() -> Result<T, E>) -> Result<T, E> {
    let mut attempts = 0;
    loop {
        attempts += 1;
        match action().await {
            Err(_) if cap.is_none_or(|cap| attempts < cap) => sleep(Duration::from_secs(1)).await,
            outcome => return outcome,
        }
    }
}

pub async fn lock(http: &Client, url: &str) -> bool {
    retry(Some(3), async || http.put(url).send().await).await.is_ok()
}

pub async fn unlock(http: &Client, url: &str) -> bool {
    retry(None, async || http.delete(url).send().await).await.is_ok() //~ unbounded-retry
}
