//! Fault: the decoder reads a socket that has no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-compression = "0.4"
tokio = "1"

//- src/lib.rs
use async_compression::tokio::bufread::GzipDecoder;
use tokio::io::{AsyncReadExt, BufReader};

pub async fn run(address: &str) -> anyhow::Result<()> {
    let socket = tokio::net::TcpStream::connect(address).await?; //~ missing-deadline
    let mut text = String::new();
    GzipDecoder::new(BufReader::new(socket)).read_to_string(&mut text).await?; //~ missing-deadline
    Ok(())
}
