//! The workspace's own `timeout` applies its callers' limits, so each is reported where it is called.

use std::future::Future;
use std::time::Duration;

async fn within<F: Future>(limit: Duration, work: F) -> Option<F::Output> {
    tokio::time::timeout(limit, work).await.ok()
}

async fn stock() {
    within(Duration::from_secs(20), reqwest::get("http://stock")).await; //~ timeout-inversion
}

async fn prices() {
    within(Duration::from_secs(40), reqwest::get("http://prices")).await; //~ timeout-inversion
}

async fn reviews() {
    within(Duration::from_secs(2), reqwest::get("http://reviews")).await;
}

#[tokio::main]
async fn main() {
    within(Duration::from_secs(10), stock()).await;
    within(Duration::from_secs(30), prices()).await;
    within(Duration::from_secs(30), reviews()).await;
}
