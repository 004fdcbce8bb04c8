//! Fine: the connect races a timer.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
async-io = "2.7.0"
async-net = "2.0.0"
futures-lite = "2.7.0"

//- src/lib.rs
use std::time::Duration;

use async_io::Timer;
use async_net::TcpStream;
use futures_lite::future;

pub async fn open(address: &str) -> std::io::Result<TcpStream> {
    let expiry = async {
        Timer::after(Duration::from_secs(2)).await;
        Err(std::io::ErrorKind::TimedOut.into())
    };
    future::or(TcpStream::connect(address), expiry).await
}
