//! Dropping the set drops plain futures, but only detaches tasks.

use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::time::timeout;

pub async fn any_mirror_answers(urls: Vec<String>) -> bool {
    let mut tasks: FuturesUnordered<_> =
        urls.into_iter().map(|url| tokio::spawn(reqwest::get(url))).collect();
    timeout(Duration::from_secs(5), tasks.next()).await.is_ok() //~ leaky-timeout
}

pub async fn any_peer_answers(urls: Vec<String>) -> bool {
    let mut calls: FuturesUnordered<_> = urls.into_iter().map(|url| reqwest::get(url)).collect();
    timeout(Duration::from_secs(5), calls.next()).await.is_ok()
}
