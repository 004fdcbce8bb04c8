//! Fault: a refused POST is an error, but one that timed out becomes `Ok`.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn submit(http: &Client, url: &str, cents: u64) -> reqwest::Result<()> {
    http.post(url).json(&cents).send().await?.error_for_status().map(drop)
}

pub async fn pay(http: &Client, url: &str, cents: u64) -> reqwest::Result<()> {
    let outcome = timeout(Duration::from_secs(5), submit(http, url, cents)).await; //~ swallowed-timeout
    match outcome {
        Ok(result) => result,
        Err(_) => Ok(()),
    }
}
