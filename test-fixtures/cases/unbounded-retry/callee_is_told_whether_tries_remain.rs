//! The cap is tested by the caller and acted on by the callee. A constant in its place is no cap.

use std::time::Duration;

async fn store(http: &reqwest::Client, may_repeat: bool) -> reqwest::Result<bool> {
    match http.put("http://store/item").send().await {
        Ok(_) => Ok(true),
        Err(_) if may_repeat => Ok(false),
        Err(error) => Err(error),
    }
}

pub async fn store_five_times(http: &reqwest::Client) -> reqwest::Result<()> {
    let mut tries = 0;
    loop {
        if store(http, tries < 5).await? {
            return Ok(());
        }
        tries += 1;
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

pub async fn store_for_ever(http: &reqwest::Client) -> reqwest::Result<()> {
    loop { //~ unbounded-retry
        if store(http, true).await? {
            return Ok(());
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
