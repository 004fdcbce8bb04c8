//! Fine: the 5 s after the cancel is a grace period, not a budget for the worker's 30 s requests.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

async fn work(url: String, stop: CancellationToken) {
    let http = Client::new();
    while !stop.is_cancelled() {
        let reply = http.get(&url).timeout(Duration::from_secs(30)).send().await;
        tracing::info!(ok = reply.is_ok(), "round done");
        sleep(Duration::from_secs(1)).await;
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let stop = CancellationToken::new();
    let worker = tokio::spawn(work(std::env::var("FEED_URL")?, stop.clone()));
    tokio::signal::ctrl_c().await?;
    stop.cancel();
    Ok(timeout(Duration::from_secs(5), worker).await??)
}
