//! Fault: the inner limit is longer than the one around it.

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

async fn open(address: &str) -> Option<TcpStream> {
    TcpStream::connect(address).timeout(Duration::from_secs(10)).await?.ok() //~ timeout-inversion
}

pub async fn is_up(address: &str) -> bool {
    open(address).timeout(Duration::from_secs(2)).await.flatten().is_some()
}
