//! Fine: the socket's read timeout covers the handshake and the reads after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
openssl = "0.10"

//- src/lib.rs
use std::io::Read;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use openssl::ssl::{SslConnector, SslMethod};

pub fn banner(address: &SocketAddr) -> anyhow::Result<String> {
    let socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    socket.set_read_timeout(Some(Duration::from_secs(5)))?;
    let connector = SslConnector::builder(SslMethod::tls())?.build();
    let mut banner = String::new();
    connector.connect("ledger", socket)?.read_to_string(&mut banner)?;
    Ok(banner)
}
