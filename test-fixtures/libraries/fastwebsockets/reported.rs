//! Fault: the server may never answer the upgrade, or the question after it.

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
use fastwebsockets::{FragmentCollector, Frame, handshake};
use hyper_util::rt::TokioExecutor;
use tokio::net::TcpStream;

pub async fn ask(address: &str, request: http::Request<String>) -> anyhow::Result<usize> {
    let socket = TcpStream::connect(address).await?; //~ missing-deadline
    let (socket, _) = handshake::client(&TokioExecutor::new(), request, socket).await?; //~ missing-deadline
    let mut socket = FragmentCollector::new(socket);
    socket.write_frame(Frame::text(b"price"[..].into())).await?; //~ missing-deadline
    Ok(socket.read_frame().await?.payload.len()) //~ missing-deadline
}
