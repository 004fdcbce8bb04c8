//! Fault: this `Command` is the blocking one, so the timer cannot fire until the tool has exited.

use std::process::Command;
use std::time::Duration;

use tokio::time::timeout;

async fn revision(folder: &str) -> anyhow::Result<String> {
    let output = Command::new("git").args(["fetch", "--dry-run"]).current_dir(folder).output()?;
    Ok(String::from_utf8(output.stderr)?)
}

pub async fn behind(folder: &str) -> anyhow::Result<bool> {
    let report = timeout(Duration::from_secs(10), revision(folder)).await??; //~ leaky-timeout
    Ok(!report.is_empty())
}
