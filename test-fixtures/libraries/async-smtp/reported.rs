//! Fault: the greeting is timed, and sending is not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-smtp = "0.10"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use async_smtp::{SendableEmail, SmtpClient, SmtpTransport};
use tokio::io::BufStream;
use tokio::net::TcpStream;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn send(address: &str, mail: SendableEmail) -> anyhow::Result<()> {
    let socket = tokio::time::timeout(LIMIT, TcpStream::connect(address)).await??;
    let mut smtp = tokio::time::timeout(LIMIT, SmtpTransport::new(SmtpClient::new(), BufStream::new(socket))).await??;
    smtp.send(mail).await?; //~ missing-deadline
    Ok(())
}
