//! Fault: the read timeout is set only after the handshake.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
native-tls = "0.2"

//- src/lib.rs
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use native_tls::{TlsConnector, TlsStream};

pub fn dial(address: &SocketAddr) -> anyhow::Result<TlsStream<TcpStream>> {
    let socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    let stream = TlsConnector::new()?.connect("ledger", socket)?; //~ missing-deadline
    stream.get_ref().set_read_timeout(Some(Duration::from_secs(5)))?;
    Ok(stream)
}
