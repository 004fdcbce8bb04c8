//! Fault: the async transport's timeout covers only the connect, and the blocking one's is switched off.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
lettre = "0.11"

//- src/lib.rs
use std::time::Duration;

use lettre::{AsyncSmtpTransport, AsyncTransport, Message, SmtpTransport, Tokio1Executor, Transport};

pub async fn send(message: Message) -> anyhow::Result<()> {
    let builder = AsyncSmtpTransport::<Tokio1Executor>::relay("mail.example.com")?;
    let mailer = builder.timeout(Some(Duration::from_secs(10))).build();
    mailer.send(message).await?; //~ missing-deadline
    Ok(())
}

pub fn send_now(message: &Message) -> anyhow::Result<()> {
    SmtpTransport::relay("mail.example.com")?.timeout(None).build().send(message)?; //~ missing-deadline
    Ok(())
}
