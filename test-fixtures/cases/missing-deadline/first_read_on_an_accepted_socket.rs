//! Fault: accepting waits by design, but a peer that never sends its greeting holds a task for ever.

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::TcpListener;

async fn greeting(reader: &mut (impl AsyncRead + Unpin)) -> std::io::Result<[u8; 8]> {
    let mut magic = [0; 8];
    reader.read_exact(&mut magic).await?; //~ missing-deadline
    Ok(magic)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000").await?;
    loop {
        let (mut socket, peer) = listener.accept().await?;
        tokio::spawn(async move {
            let magic = greeting(&mut socket).await;
            tracing::info!(%peer, ?magic, "greeted");
        });
    }
}
