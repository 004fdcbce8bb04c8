//! Fault: the inner limit is longer than the one around it.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
compio = "0.19"

//- src/lib.rs
use std::time::Duration;

use compio::net::TcpStream;
use compio::time::timeout;

async fn open(address: &str) -> Option<TcpStream> {
    timeout(Duration::from_secs(10), TcpStream::connect(address)).await.ok()?.ok() //~ timeout-inversion
}

pub async fn is_up(address: &str) -> bool {
    timeout(Duration::from_secs(2), open(address)).await.is_ok()
}
