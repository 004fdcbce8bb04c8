//! Fault: the socket under the stream has no read timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
rustls = "0.23"

//- src/lib.rs
use std::io::Read;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use rustls::{ClientConnection, StreamOwned};

pub fn banner(address: &SocketAddr, session: ClientConnection) -> anyhow::Result<String> {
    let socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    let mut banner = String::new();
    StreamOwned::new(session, socket).read_to_string(&mut banner)?; //~ missing-deadline
    Ok(banner)
}
