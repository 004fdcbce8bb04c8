//! Fine: after a failure the loop takes the next job, and repeats nothing.

use reqwest::Client;
use tokio::sync::mpsc::Receiver;

pub async fn work(http: &Client, mut jobs: Receiver<String>) -> u64 {
    let mut delivered = 0;
    loop {
        let Some(url) = jobs.recv().await else { return delivered };
        if let Err(error) = http.put(url).send().await {
            tracing::warn!(%error, "job dropped");
            continue;
        }
        delivered += 1;
    }
}
