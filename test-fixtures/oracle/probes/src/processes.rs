use std::process::{ExitStatus, Output, Stdio};
use std::time::Duration;

use anyhow::{Result, bail};
use tokio::process::Command;
use tokio::time::{sleep, timeout};

const LIMIT: Duration = Duration::from_secs(2);

fn count_orders(url: &str) -> Command {
    let mut command = Command::new("redis-cli");
    command.args(["-u", url, "llen", "orders"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub async fn process_awaited(url: &str) -> Result<Output> {
    Ok(count_orders(url).output().await?)
}

pub async fn process_output_timed(url: &str) -> Result<Output> {
    Ok(timeout(LIMIT, count_orders(url).output()).await??)
}

pub async fn process_wait_timed(url: &str) -> Result<ExitStatus> {
    let mut child = count_orders(url).spawn()?;
    Ok(timeout(LIMIT, child.wait()).await??)
}

pub async fn process_killed_on_drop(url: &str) -> Result<Output> {
    let child = count_orders(url).kill_on_drop(true).spawn()?;
    Ok(timeout(LIMIT, child.wait_with_output()).await??)
}

pub async fn process_killed_on_expiry(url: &str) -> Result<ExitStatus> {
    let mut child = count_orders(url).spawn()?;
    tokio::select! {
        status = child.wait() => Ok(status?),
        () = sleep(LIMIT) => {
            child.kill().await?;
            bail!("redis-cli took too long")
        }
    }
}
