//! Fault: the sleep wins the race and the child is merely mentioned in the log.

use std::time::Duration;

use tokio::process::Command;
use tokio::time::sleep;

pub async fn backup(target: &str) -> anyhow::Result<bool> {
    let mut child = Command::new("backup").arg(target).spawn()?;
    tokio::select! { //~ leaky-timeout
        status = child.wait() => Ok(status?.success()),
        () = sleep(Duration::from_secs(300)) => {
            tracing::warn!(pid = child.id(), "backup is late");
            Ok(false)
        }
    }
}
