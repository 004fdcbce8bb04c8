//! Fine: the socket has timeouts.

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
use std::time::Duration;

use native_tls::TlsConnector;

const LIMIT: Duration = Duration::from_secs(5);

pub fn count(address: std::net::SocketAddr) -> anyhow::Result<u32> {
    let socket = std::net::TcpStream::connect_timeout(&address, LIMIT)?;
    socket.set_read_timeout(Some(LIMIT))?;
    socket.set_write_timeout(Some(LIMIT))?;
    let client = imap::Client::new(TlsConnector::new()?.connect("mail", socket)?);
    let mut session = client.login("me", "secret").map_err(|it| it.0)?;
    Ok(session.select("INBOX")?.exists)
}
