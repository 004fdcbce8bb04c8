//! Fault: nothing limits the wait for `sendmail`.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
lettre = "0.11"

//- src/lib.rs
use lettre::address::Envelope;
use lettre::{AsyncSendmailTransport, AsyncTransport, Tokio1Executor};

pub async fn send(envelope: &Envelope, mail: &[u8]) -> bool {
    AsyncSendmailTransport::<Tokio1Executor>::new().send_raw(envelope, mail).await.is_ok() //~ missing-deadline note
}
