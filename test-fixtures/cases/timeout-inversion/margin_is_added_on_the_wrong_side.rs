//! Fault: the margin is added to the inner limit, where it should have been taken off.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const BUDGET: Duration = Duration::from_secs(8);
const MARGIN: Duration = Duration::from_millis(500);

fn call_limit() -> Duration {
    BUDGET.saturating_add(MARGIN)
}

async fn read(http: &Client, url: &str) -> reqwest::Result<String> {
    let request = http.get(url).timeout(call_limit()); //~ timeout-inversion
    request.send().await?.text().await
}

pub async fn page(http: &Client, url: &str) -> anyhow::Result<String> {
    Ok(timeout(BUDGET, read(http, url)).await??)
}
