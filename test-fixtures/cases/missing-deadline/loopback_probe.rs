//! A connect to this machine is answered at once. What follows it is not, nor is a default that may be overridden.
use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;

pub async fn is_taken(port: u16) -> bool {
    TcpStream::connect(("127.0.0.1", port)).await.is_ok() //~ missing-deadline note
}

pub async fn greeting(port: u16) -> std::io::Result<u8> {
    let mut stream = TcpStream::connect(format!("127.0.0.1:{port}")).await?;
    stream.read_u8().await //~ missing-deadline
}

pub async fn is_up() -> bool {
    let address = std::env::var("PEER").unwrap_or("127.0.0.1:7000".into());
    TcpStream::connect(address).await.is_ok() //~ missing-deadline warning
}
