//! Fault: the worker loop is fine, but the inner loop keeps it waiting on one job for ever.

use std::time::Duration;

use reqwest::Client;
use tokio::sync::mpsc::Receiver;
use tokio::time::sleep;

#[rustfmt::skip]
async fn work(http: Client, mut jobs: Receiver<String>) {
    while let Some(url) = jobs.recv().await {
        while let Err(error) = http.put(&url).send().await { //~ unbounded-retry
            tracing::warn!(%error, "not delivered");
            sleep(Duration::from_secs(1)).await;
        }
    }
}

pub fn start(http: Client, jobs: Receiver<String>) -> tokio::task::AbortHandle {
    tokio::spawn(work(http, jobs)).abort_handle()
}
