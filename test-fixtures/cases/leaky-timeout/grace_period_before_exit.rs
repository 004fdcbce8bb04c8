//! Fine: the process ends right after the timeout, and the task with it.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn flush(url: String) -> reqwest::Result<()> {
    Client::new().post(url).send().await?.error_for_status().map(drop)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::var("METRICS_URL")?;
    tokio::signal::ctrl_c().await?;
    let last = tokio::spawn(flush(url));
    if timeout(Duration::from_secs(2), last).await.is_err() {
        eprintln!("the last metrics were not sent");
    }
    std::process::exit(0)
}
