//! Fine: each command is timed, and `IDLE` waits by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-imap = "0.12"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use tokio::net::TcpStream;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn await_mail(address: &str) -> anyhow::Result<()> {
    let socket = tokio::time::timeout(LIMIT, TcpStream::connect(address)).await??;
    let client = async_imap::Client::new(socket);
    let mut session = tokio::time::timeout(LIMIT, client.login("me", "secret")).await?.map_err(|it| it.0)?;
    tokio::time::timeout(LIMIT, session.select("INBOX")).await??;
    let mut idle = session.idle();
    tokio::time::timeout(LIMIT, idle.init()).await??;
    let (news, _stop) = idle.wait();
    news.await?;
    Ok(())
}
