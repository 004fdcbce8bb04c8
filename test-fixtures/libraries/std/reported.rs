//! Fault: `connect_timeout` does not cover a read, and `recv_timeout` leaves the thread running.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"

//- src/lib.rs
use std::io::Read;
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc;
use std::time::Duration;

fn greeting(address: SocketAddr) -> std::io::Result<[u8; 8]> {
    let mut socket = TcpStream::connect_timeout(&address, Duration::from_secs(1))?;
    let mut greeting = [0; 8];
    socket.read_exact(&mut greeting)?; //~ missing-deadline
    Ok(greeting)
}

pub fn greeting_soon(address: SocketAddr) -> anyhow::Result<[u8; 8]> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(greeting(address)));
    Ok(receiver.recv_timeout(Duration::from_secs(2))??) //~ leaky-timeout
}
