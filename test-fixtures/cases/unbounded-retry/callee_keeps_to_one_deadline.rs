//! Fine: each round first waits for a slot under one deadline, and its expiry leaves the loop.

use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep, timeout_at};

async fn slot(slots: &Semaphore, http: &reqwest::Client, url: &str, by: Instant) -> anyhow::Result<()> {
    timeout_at(by, slots.acquire()).await??.forget();
    timeout_at(by, http.head(url).send()).await??;
    Ok(())
}

pub async fn publish(slots: &Semaphore, http: &reqwest::Client, url: &str) -> anyhow::Result<()> {
    let by = Instant::now() + Duration::from_secs(30);
    loop {
        slot(slots, http, url, by).await?;
        if http.put(url).send().await.is_ok() {
            return Ok(());
        }
        sleep(Duration::from_millis(100)).await;
    }
}
