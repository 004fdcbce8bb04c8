//! Fault: a race between two connects holds no timer.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
async-net = "2.0.0"
futures-lite = "2.7.0"

//- src/lib.rs
use async_net::TcpStream;
use futures_lite::future;

pub async fn nearest(east: &str, west: &str) -> std::io::Result<TcpStream> {
    let east = TcpStream::connect(east); //~ missing-deadline
    let west = TcpStream::connect(west); //~ missing-deadline
    future::race(east, west).await
}
