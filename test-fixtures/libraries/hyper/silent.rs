//! Fine: one timeout covers the whole exchange, and serving a connection waits by design.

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

//- src/main.rs
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::{Bytes, Incoming};
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};

async fn fetch() -> anyhow::Result<Bytes> {
    let socket = TcpStream::connect("origin:80").await?;
    let (mut sender, connection) = hyper::client::conn::http1::handshake(TokioIo::new(socket)).await?;
    tokio::spawn(connection);
    let response = sender.send_request(Request::new(String::new())).await?;
    Ok(response.collect().await?.to_bytes())
}

async fn size(_: Request<Incoming>) -> anyhow::Result<Response<String>> {
    let page = tokio::time::timeout(Duration::from_secs(5), fetch()).await??;
    Ok(Response::new(page.len().to_string()))
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:3000").await?;
    loop {
        let (socket, _) = listener.accept().await?;
        let server = hyper::server::conn::http1::Builder::new();
        tokio::spawn(server.serve_connection(TokioIo::new(socket), service_fn(size)));
    }
}
