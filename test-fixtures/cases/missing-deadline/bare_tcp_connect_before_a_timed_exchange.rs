//! Fault: the exchange has a timeout, but the connect before it has none.

use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

async fn exchange(socket: &mut TcpStream) -> std::io::Result<u8> {
    socket.write_all(b"PING").await?;
    socket.read_u8().await
}

pub async fn ping(address: &str) -> anyhow::Result<u8> {
    let mut socket = TcpStream::connect(address).await?; //~ missing-deadline
    Ok(timeout(Duration::from_secs(1), exchange(&mut socket)).await??)
}
