//! Fault: the timeout drops the future, and the converter runs on because nothing kills it.

use std::time::Duration;

use tokio::process::Command as Tool;
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(30);

pub async fn convert(source: &str) -> anyhow::Result<Vec<u8>> {
    let mut tool = Tool::new("convert");
    tool.arg(source).env("LANG", "C");
    let run = async move { tool.output().await };
    let output = timeout(LIMIT, run).await??; //~ leaky-timeout
    Ok(output.stdout)
}
