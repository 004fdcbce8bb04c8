//! Fault: the timeout drops only the task's handle, so the connect goes on with no limit.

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
use async_std::{future, task};

pub async fn open(address: String) -> anyhow::Result<TcpStream> {
    let opening = task::spawn(async move { TcpStream::connect(address).await }); //~ missing-deadline
    Ok(future::timeout(Duration::from_secs(2), opening).await??) //~ leaky-timeout
}
