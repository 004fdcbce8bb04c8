//! Fault: a silent server holds the handshake and the call.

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
use rmcp::ServiceExt;
use rmcp::transport::TokioChildProcess;

pub async fn count_tools() -> anyhow::Result<usize> {
    let transport = TokioChildProcess::new(tokio::process::Command::new("server"))?;
    let service = ().serve(transport).await?; //~ missing-deadline
    Ok(service.list_all_tools().await?.len()) //~ missing-deadline
}
