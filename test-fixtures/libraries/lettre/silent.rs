//! Fine: the async send runs under a timeout, and the blocking one has 60 s by default.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
lettre = "0.11"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use lettre::{AsyncSmtpTransport, AsyncTransport, Message, SmtpTransport, Tokio1Executor, Transport};

pub async fn send(message: Message) -> anyhow::Result<()> {
    let mailer = AsyncSmtpTransport::<Tokio1Executor>::relay("mail.example.com")?.build();
    tokio::time::timeout(Duration::from_secs(10), mailer.send(message)).await??;
    Ok(())
}

pub fn send_now(message: &Message) -> anyhow::Result<()> {
    SmtpTransport::relay("mail.example.com")?.build().send(message)?;
    Ok(())
}
