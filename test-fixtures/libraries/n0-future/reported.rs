//! Fault: the timeout drops only the task's handle, so the connect goes on with no limit.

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
use n0_future::task;
use n0_future::time::{self, Duration};
use tokio::net::TcpStream;

pub async fn open(address: String) -> anyhow::Result<TcpStream> {
    let opening = task::spawn(async move { TcpStream::connect(address).await }); //~ missing-deadline
    Ok(time::timeout(Duration::from_secs(2), opening).await???) //~ leaky-timeout
}
