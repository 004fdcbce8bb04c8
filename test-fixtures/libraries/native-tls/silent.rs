//! Fine: the socket's read timeout covers the handshake and the reads after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
native-tls = "0.2"

//- src/lib.rs
use std::io::Read;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

pub fn banner(address: &SocketAddr) -> anyhow::Result<String> {
    let socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    socket.set_read_timeout(Some(Duration::from_secs(5)))?;
    let mut banner = String::new();
    native_tls::TlsConnector::new()?.connect("ledger", socket)?.read_to_string(&mut banner)?;
    Ok(banner)
}
