//! Fine: the request runs in its own task, but the task is aborted when the timeout expires.

use std::time::Duration;

use tokio::time::timeout;

async fn download(url: String) -> reqwest::Result<String> {
    reqwest::get(url).await?.text().await
}

pub async fn licence(url: String) -> anyhow::Result<String> {
    let mut task = tokio::spawn(download(url));
    match timeout(Duration::from_secs(8), &mut task).await {
        Ok(joined) => Ok(joined??),
        Err(elapsed) => {
            task.abort();
            Err(elapsed.into())
        }
    }
}
