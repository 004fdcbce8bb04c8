//! Fine: the connect has a timeout.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
smol = "2.0.2"
smol-timeout = "0.6.1"

//- src/lib.rs
use std::time::Duration;

use smol::net::TcpStream;
use smol_timeout::TimeoutExt;

pub async fn open(address: &str) -> Option<TcpStream> {
    TcpStream::connect(address).timeout(Duration::from_secs(2)).await?.ok()
}
