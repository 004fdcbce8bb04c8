//! Fault: a silent peer holds the handshake, on either side.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
fast-socks5 = "1"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use fast_socks5::client::{Config, Socks5Stream};
use fast_socks5::server::Socks5ServerProtocol;
use tokio::net::TcpListener;

pub async fn accept(listener: &TcpListener) -> anyhow::Result<()> {
    let (socket, _) = listener.accept().await?;
    let protocol = Socks5ServerProtocol::accept_no_auth(socket).await?; //~ missing-deadline
    protocol.read_command().await?; //~ missing-deadline
    Ok(())
}

pub async fn probe(proxy: &str, host: String) -> anyhow::Result<()> {
    Socks5Stream::connect(proxy, host, 80, Config::default()).await?; //~ missing-deadline
    Ok(())
}
