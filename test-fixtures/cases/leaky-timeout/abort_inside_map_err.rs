//! Fine: the closure that turns the expiry into an error also aborts the task.

use std::time::Duration;

use tokio::time::timeout;

async fn read(url: String) -> reqwest::Result<String> {
    reqwest::get(url).await?.text().await
}

pub async fn notice(url: String) -> anyhow::Result<String> {
    let mut task = tokio::spawn(read(url));
    let joined = timeout(Duration::from_secs(5), &mut task).await.map_err(|_| {
        task.abort();
        anyhow::anyhow!("the notice is late")
    })?;
    Ok(joined??)
}
