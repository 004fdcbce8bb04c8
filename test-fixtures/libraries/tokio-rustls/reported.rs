//! Fault: a client that connects and stays silent holds the accept loop in its handshake.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tokio-rustls = "0.26"

//- src/lib.rs
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;

pub async fn serve(acceptor: TlsAcceptor) -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:8443").await?;
    loop {
        let (socket, _) = listener.accept().await?;
        let mut stream = acceptor.accept(socket).await?; //~ missing-deadline
        println!("{}", stream.read_u32().await?); //~ missing-deadline
    }
}
