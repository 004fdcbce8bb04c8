//! Fault: waiting for a connection is by design, but its first read is not.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
tokio = { version = "1.55.1", features = ["full"] }
tokio-stream = { version = "0.1.19", features = ["net"] }

//- src/lib.rs
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::TcpListenerStream;

pub async fn serve(listener: TcpListener) -> std::io::Result<()> {
    let mut peers = TcpListenerStream::new(listener);
    while let Some(peer) = peers.next().await {
        println!("{}", peer?.read_u32().await?); //~ missing-deadline
    }
    Ok(())
}
