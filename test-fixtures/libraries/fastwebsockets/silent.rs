//! Fine: the handshake is timed, and a feed is read for as long as it lasts.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
fastwebsockets = { version = "0.10", features = ["upgrade"] }
http = "1"
hyper-util = { version = "0.1", features = ["tokio"] }
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use fastwebsockets::{FragmentCollector, handshake};
use hyper_util::rt::TokioExecutor;
use tokio::net::TcpStream;
use tokio::time::timeout;

pub async fn follow(address: &str, request: http::Request<String>) -> anyhow::Result<()> {
    let socket = timeout(Duration::from_secs(5), TcpStream::connect(address)).await??;
    let executor = TokioExecutor::new();
    let (socket, _) = timeout(Duration::from_secs(5), handshake::client(&executor, request, socket)).await??;
    let mut socket = FragmentCollector::new(socket);
    loop {
        println!("{}", socket.read_frame().await?.payload.len());
    }
}
