//! Fault: the helper counts its attempts, but `u32::MAX` of them is no cap.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

const KEEP_TRYING: u32 = u32::MAX;

async fn retry<T, E, F>(times: u32, mut action: impl FnMut() -> F) -> Result<T, E>
where
    F: Future<Output = Result<T, E>>,
{
    let mut attempt = 1;
    loop {
        match action().await {
            Err(_) if attempt < times => attempt += 1,
            outcome => return outcome,
        }
        sleep(Duration::from_millis(400)).await;
    }
}

pub async fn lock(http: &Client, url: &str) -> bool {
    retry(4, || http.put(url).send()).await.is_ok()
}

pub async fn unlock(http: &Client, url: &str) -> bool {
    retry(KEEP_TRYING, || http.delete(url).send()).await.is_ok() //~ unbounded-retry
}
