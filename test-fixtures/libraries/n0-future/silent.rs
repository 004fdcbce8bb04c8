//! Fine: the handle aborts its task when the timeout drops it.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
n0-future = "0.3.2"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use n0_future::task::{self, AbortOnDropHandle};
use n0_future::time::{self, Duration};
use tokio::net::TcpStream;

pub async fn open(address: String) -> anyhow::Result<TcpStream> {
    let opening = AbortOnDropHandle::new(task::spawn(async move { TcpStream::connect(address).await }));
    Ok(time::timeout(Duration::from_secs(2), opening).await???)
}
