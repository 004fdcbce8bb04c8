//! Fault: the socket has no read timeout during the handshake.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
openssl = "0.10"

//- src/lib.rs
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use openssl::ssl::{SslConnector, SslMethod, SslStream};

pub fn dial(address: &SocketAddr) -> anyhow::Result<SslStream<TcpStream>> {
    let socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    let connector = SslConnector::builder(SslMethod::tls())?.build();
    Ok(connector.connect("ledger", socket)?) //~ missing-deadline
}
