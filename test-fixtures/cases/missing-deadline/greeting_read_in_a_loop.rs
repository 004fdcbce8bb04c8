//! Fault: a loop gathers the greeting before the login. The loop that ends the task reads in the steady state.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Duration, timeout};

const LIMIT: Duration = Duration::from_secs(5);

async fn greeting(socket: &mut TcpStream) -> anyhow::Result<Vec<u8>> {
    let mut text = Vec::new();
    while !text.ends_with(b"\r\n") {
        text.push(socket.read_u8().await?); //~ missing-deadline
    }
    Ok(text)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut socket = timeout(LIMIT, TcpStream::connect("127.0.0.1:7000")).await??;
    greeting(&mut socket).await?;
    timeout(LIMIT, socket.write_all(b"LOGIN\r\n")).await??;
    let mut sum = 0u64;
    loop {
        sum += u64::from(socket.read_u8().await?);
    }
}
