//! Fine: the second 4 s request runs in a task that nobody waits for.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn call(http: Client, url: String) -> reqwest::Result<()> {
    http.put(url).timeout(Duration::from_secs(4)).send().await.map(drop)
}

async fn steps(http: &Client, order: &str) -> reqwest::Result<()> {
    call(http.clone(), format!("{order}/payment")).await?;
    tokio::spawn(call(http.clone(), format!("{order}/receipt")));
    Ok(())
}

pub async fn place(http: &Client, order: &str) -> anyhow::Result<()> {
    Ok(timeout(Duration::from_secs(5), steps(http, order)).await??)
}
