//! Fine: a task that is not done in time is returned to the caller, who now owns it.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::timeout;

pub enum Progress {
    Done(String),
    Running(JoinHandle<reqwest::Result<String>>),
}

pub async fn start_export(url: String) -> anyhow::Result<Progress> {
    let mut task = tokio::spawn(async move { reqwest::get(url).await?.text().await });
    match timeout(Duration::from_secs(1), &mut task).await {
        Ok(joined) => Ok(Progress::Done(joined??)),
        Err(_) => Ok(Progress::Running(task)),
    }
}
