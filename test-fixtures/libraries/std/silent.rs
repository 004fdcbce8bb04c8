//! Fine: the socket has a limit on each step, and a file is local.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]


//- src/lib.rs
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(1);

pub fn upload(address: SocketAddr, path: &str) -> std::io::Result<[u8; 8]> {
    let mut content = Vec::new();
    std::fs::File::open(path)?.read_to_end(&mut content)?;
    let mut socket = TcpStream::connect_timeout(&address, LIMIT)?;
    socket.set_read_timeout(Some(LIMIT))?;
    socket.set_write_timeout(Some(LIMIT))?;
    socket.write_all(&content)?;
    let mut receipt = [0; 8];
    socket.read_exact(&mut receipt)?;
    Ok(receipt)
}
