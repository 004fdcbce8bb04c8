//! Fault: the first read waits for readiness.
use tokio::net::TcpStream;
#[tokio::main]
async fn main() -> std::io::Result<()> {
    let mut s = tokio::time::timeout(std::time::Duration::from_secs(3), TcpStream::connect("broker:9092")).await??;
    let mut hello = [0u8; 4];
    s.readable().await?; //~ missing-deadline
    s.try_read(&mut hello)?;
    Ok(())
}
