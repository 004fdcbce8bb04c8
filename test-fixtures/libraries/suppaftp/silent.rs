//! Fine: both sockets of the blocking client have timeouts, and the async exchange is timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
suppaftp = { version = "13", features = ["tokio"] }
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use suppaftp::{FtpError, FtpStream};
use suppaftp::tokio::AsyncFtpStream;

const LIMIT: Duration = Duration::from_secs(5);

fn dial(address: SocketAddr) -> std::io::Result<TcpStream> {
    let socket = TcpStream::connect_timeout(&address, LIMIT)?;
    socket.set_read_timeout(Some(LIMIT))?;
    socket.set_write_timeout(Some(LIMIT))?;
    Ok(socket)
}

pub fn names(address: SocketAddr) -> anyhow::Result<Vec<String>> {
    let mut ftp = FtpStream::connect_with_stream(dial(address)?)?
        .passive_stream_builder(|address| dial(address).map_err(FtpError::ConnectionError));
    ftp.login("me", "secret")?;
    Ok(ftp.nlst(None)?)
}

pub async fn size(address: SocketAddr) -> anyhow::Result<usize> {
    let exchange = async { AsyncFtpStream::connect(address).await?.size("report.csv").await };
    Ok(tokio::time::timeout(LIMIT, exchange).await??)
}
