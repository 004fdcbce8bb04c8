//! Tokio's `kill` does nothing until it is awaited.

use std::io;
use std::time::Duration;

use tokio::process::Command;
use tokio::time::timeout;

pub async fn build() -> io::Result<()> {
    let mut child = Command::new("make").spawn()?;
    let outcome = timeout(Duration::from_secs(60), child.wait()).await; //~ leaky-timeout
    if outcome.is_err() {
        let _ = child.kill();
    }
    Ok(())
}

pub async fn clean() -> io::Result<()> {
    let mut child = Command::new("make").arg("clean").spawn()?;
    let outcome = timeout(Duration::from_secs(60), child.wait()).await;
    if outcome.is_err() {
        let _ = child.kill().await;
    }
    Ok(())
}
