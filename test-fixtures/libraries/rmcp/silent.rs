//! Fine: the handshake and the call are timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
rmcp = "3"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use rmcp::ServiceExt;
use rmcp::transport::TokioChildProcess;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn count_tools() -> anyhow::Result<usize> {
    let transport = TokioChildProcess::new(tokio::process::Command::new("server"))?;
    let service = tokio::time::timeout(LIMIT, ().serve(transport)).await??;
    Ok(tokio::time::timeout(LIMIT, service.list_all_tools()).await??.len())
}
