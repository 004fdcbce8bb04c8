//! A task of a `JoinSet` is inside the timeout on `join_next`. Only the second task's limit fits.

use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::timeout;

pub async fn prices(url: String) -> bool {
    let mut tasks = JoinSet::new();
    tasks.spawn(async move { timeout(Duration::from_secs(20), reqwest::get(url)).await }); //~ timeout-inversion
    timeout(Duration::from_secs(5), tasks.join_next()).await.is_ok()
}

pub async fn stock(url: String) -> bool {
    let mut tasks = JoinSet::new();
    tasks.spawn(async move { timeout(Duration::from_secs(4), reqwest::get(url)).await });
    timeout(Duration::from_secs(5), tasks.join_next()).await.is_ok()
}
