//! Fine: the handle is dropped on expiry, but the guard then cancels the token that the task races.

use std::time::Duration;

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

async fn read(url: String, stop: CancellationToken) -> Option<String> {
    let exchange = async { reqwest::get(url).await?.text().await };
    stop.run_until_cancelled(exchange).await?.ok()
}

pub async fn notice(url: String) -> anyhow::Result<Option<String>> {
    let stop = CancellationToken::new();
    let task = tokio::spawn(read(url, stop.clone()));
    let _guard = stop.drop_guard();
    Ok(timeout(Duration::from_secs(5), task).await??)
}
