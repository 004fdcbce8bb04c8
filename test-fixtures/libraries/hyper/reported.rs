//! Fault: only the connect is timed, and the request on the connection is not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
http-body-util = "0.1"
hyper = "1"
hyper-util = "0.1"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

pub async fn status(address: &str) -> anyhow::Result<u16> {
    let socket = tokio::time::timeout(Duration::from_secs(2), TcpStream::connect(address)).await??;
    let (mut sender, connection) = http1::handshake(TokioIo::new(socket)).await?;
    tokio::spawn(connection);
    let response = sender.send_request(hyper::Request::new(String::new())).await?; //~ missing-deadline
    Ok(response.status().as_u16())
}
