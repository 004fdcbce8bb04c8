//! Fine: the greeting is limited, and afterwards the connection may stay quiet as long as it likes.

use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

async fn session(socket: TcpStream) -> anyhow::Result<()> {
    let mut lines = BufReader::new(socket).lines();
    let name = timeout(Duration::from_secs(5), lines.next_line()).await??;
    while let Some(line) = lines.next_line().await? {
        tracing::info!(name, line);
    }
    Ok(())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000").await?;
    loop {
        let (socket, _) = listener.accept().await?;
        tokio::spawn(session(socket));
    }
}
