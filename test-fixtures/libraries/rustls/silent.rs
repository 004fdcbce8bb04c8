//! Fine: the stream keeps the read timeout of its socket.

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

use rustls::{ClientConnection, Stream};

pub fn banner(address: &SocketAddr, mut session: ClientConnection) -> anyhow::Result<String> {
    let mut socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    socket.set_read_timeout(Some(Duration::from_secs(5)))?;
    let mut banner = String::new();
    Stream::new(&mut session, &mut socket).read_to_string(&mut banner)?;
    Ok(banner)
}
