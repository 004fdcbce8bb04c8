//! Fine: one timeout covers all the joined futures, and `select` races a connect against a timer.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
futures = "0.3.34"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::pin::pin;
use std::time::Duration;

use futures::future::{Either, select, try_join_all};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

pub async fn open_all(addresses: &[String]) -> anyhow::Result<Vec<TcpStream>> {
    let attempts = addresses.iter().map(|address| TcpStream::connect(address));
    Ok(timeout(Duration::from_secs(2), try_join_all(attempts)).await??)
}

pub async fn is_up(address: &str) -> bool {
    let race = select(pin!(TcpStream::connect(address)), pin!(sleep(Duration::from_secs(2)))).await;
    matches!(race, Either::Left((Ok(_), _)))
}
