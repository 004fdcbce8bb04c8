//! Fine: each step is under a timeout.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
async-std = "1.13.2"

//- src/lib.rs
use std::time::Duration;

use async_std::net::TcpStream;
use async_std::prelude::*;
use async_std::{future, io};

pub async fn greeting(address: &str) -> anyhow::Result<[u8; 8]> {
    let mut socket = io::timeout(Duration::from_secs(2), TcpStream::connect(address)).await?;
    let mut greeting = [0; 8];
    future::timeout(Duration::from_secs(2), socket.read_exact(&mut greeting)).await??;
    Ok(greeting)
}
