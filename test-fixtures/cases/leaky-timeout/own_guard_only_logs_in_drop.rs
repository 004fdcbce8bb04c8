//! Fault: the wrapper has a `Drop`, but it does not abort the task.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout_at};

struct Errand<T>(JoinHandle<T>);

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        tracing::debug!(finished = self.0.is_finished(), "errand dropped");
    }
}

pub async fn manifest(url: String) -> anyhow::Result<String> {
    let mut errand = Errand(tokio::spawn(async move { reqwest::get(url).await?.text().await }));
    let joined = timeout_at(Instant::now() + Duration::from_secs(5), &mut errand.0).await?; //~ leaky-timeout
    Ok(joined??)
}
