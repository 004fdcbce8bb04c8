//! Fault: the socket that `connect` opens has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
imap = "2.4"
native-tls = "0.2"

//- src/lib.rs
use native_tls::TlsConnector;

pub fn count(address: std::net::SocketAddr) -> anyhow::Result<u32> {
    let client = imap::connect(address, "mail", &TlsConnector::new()?)?; //~ missing-deadline
    let mut session = client.login("me", "secret").map_err(|it| it.0)?; //~ missing-deadline
    Ok(session.select("INBOX")?.exists) //~ missing-deadline
}
