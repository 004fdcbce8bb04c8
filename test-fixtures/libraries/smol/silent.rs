//! Fine: the task races a timer, and is cancelled when it is dropped.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
smol = "2.0.2"

//- src/lib.rs
use std::time::Duration;

use smol::Timer;
use smol::net::TcpStream;
use smol::prelude::*;

pub async fn open(address: String) -> std::io::Result<TcpStream> {
    let expiry = async {
        Timer::after(Duration::from_secs(2)).await;
        Err(std::io::ErrorKind::TimedOut.into())
    };
    smol::spawn(async move { TcpStream::connect(address).await }).or(expiry).await
}
