//! Fault: joining futures gives them no limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3.34"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use futures::future::join_all;
use tokio::net::TcpStream;

pub async fn reachable(addresses: &[String]) -> usize {
    let attempts = addresses.iter().map(|address| TcpStream::connect(address)); //~ missing-deadline
    join_all(attempts).await.into_iter().flatten().count()
}
