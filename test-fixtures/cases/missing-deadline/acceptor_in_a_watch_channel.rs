//! Fault: the acceptor is borrowed from a watch channel.
use tokio::{net::TcpListener, sync::watch};
use tokio_rustls::TlsAcceptor;
pub async fn one(listener: TcpListener, rx: watch::Receiver<TlsAcceptor>) {
    let (socket, _) = listener.accept().await.unwrap();
    let current = rx.borrow().clone();
    let _ = current.accept(socket).await; //~ missing-deadline
}
//- Cargo.toml
[package]
name = "case"
edition = "2024"
[dependencies]
tokio = "1"
tokio-rustls = "0.26"
