//! Fine: a `JoinSet` and an `AbortOnDropHandle` both abort their tasks when the timeout drops them.

use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

async fn warm(url: String) -> bool {
    reqwest::get(url).await.is_ok()
}

pub async fn warm_all(urls: Vec<String>) -> anyhow::Result<usize> {
    let mut tasks = JoinSet::new();
    for url in urls {
        tasks.spawn(warm(url));
    }
    Ok(timeout(Duration::from_secs(10), tasks.join_all()).await?.len())
}

pub async fn warm_one(url: String) -> anyhow::Result<bool> {
    let task = AbortOnDropHandle::new(tokio::spawn(warm(url)));
    Ok(timeout(Duration::from_secs(10), task).await??)
}
