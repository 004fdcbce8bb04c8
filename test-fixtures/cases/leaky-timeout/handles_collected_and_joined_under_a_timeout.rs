//! Fault: the timeout drops a vector of handles, which detaches every task in it.

use std::time::Duration;

use futures::future::join_all;
use reqwest::Client;
use tokio::time::timeout;

async fn warm(http: Client, url: String) -> bool {
    http.get(url).send().await.is_ok()
}

pub async fn warm_all(http: &Client, urls: Vec<String>) -> anyhow::Result<usize> {
    let mut tasks = Vec::new();
    for url in urls {
        tasks.push(tokio::spawn(warm(http.clone(), url)));
    }
    let done = timeout(Duration::from_secs(10), join_all(tasks)).await?; //~ leaky-timeout
    Ok(done.len())
}
