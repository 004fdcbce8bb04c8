//! Fine: a child that outlives the short probe is handed to a task that waits for it.

use std::time::Duration;

pub async fn launch() -> std::io::Result<()> {
    let mut child = tokio::process::Command::new("updater").spawn()?;
    if tokio::time::timeout(Duration::from_millis(200), child.wait()).await.is_err() {
        tokio::spawn(async move { child.wait().await });
    }
    Ok(())
}
