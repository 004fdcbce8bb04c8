//! `<_ as Trait>::method` goes to its receiver: a bare read on one socket, and a timed one on the next.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000").await?;
    let (mut first, _) = listener.accept().await?;
    <_ as AsyncReadExt>::read_u32(&mut first).await?; //~ missing-deadline

    let (mut second, _) = listener.accept().await?;
    tokio::time::timeout(Duration::from_secs(5), <_ as AsyncReadExt>::read_u32(&mut second)).await??;
    Ok(())
}
