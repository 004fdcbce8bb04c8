//! Fault: the helper passes its flag to `kill_on_drop`, and the second caller passes false.

use std::time::Duration;

use tokio::process::Child;
use tokio::process::Command;
use tokio::time::timeout;

fn start(name: &str, disposable: bool) -> std::io::Result<Child> {
    Command::new(name).kill_on_drop(disposable).spawn()
}

pub async fn lint() -> anyhow::Result<Vec<u8>> {
    let child = start("lint", true)?;
    Ok(timeout(Duration::from_secs(10), child.wait_with_output()).await??.stdout)
}

pub async fn build() -> anyhow::Result<Vec<u8>> {
    let child = start("build", false)?;
    Ok(timeout(Duration::from_secs(60), child.wait_with_output()).await??.stdout) //~ leaky-timeout
}
