//! Fault: the socket has no limits, and a blocking call that has started outlives its timer.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
smol = "2.0.2"

//- src/lib.rs
use std::time::Duration;

use smol::net::TcpStream;
use smol::prelude::*;

pub async fn greeting(address: &str) -> std::io::Result<[u8; 8]> {
    let mut socket = TcpStream::connect(address).await?; //~ missing-deadline
    let mut greeting = [0; 8];
    socket.read_exact(&mut greeting).await?; //~ missing-deadline
    Ok(greeting)
}

pub async fn archive(path: String) -> std::io::Result<Vec<u8>> {
    let expiry = async {
        smol::Timer::after(Duration::from_secs(2)).await;
        Err(std::io::ErrorKind::TimedOut.into())
    };
    smol::future::or(smol::unblock(move || std::fs::read(path)), expiry).await //~ leaky-timeout
}
