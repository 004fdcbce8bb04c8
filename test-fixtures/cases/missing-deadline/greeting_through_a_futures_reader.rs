//! Fault: the first read goes through the futures crate's buffered reader.
use futures::io::BufReader;
use futures::prelude::*;
use std::time::Duration;
pub async fn greeting(host: &str) -> std::io::Result<String> {
    let conn = tokio::time::timeout(Duration::from_secs(3), async_net::TcpStream::connect(host)).await??;
    let mut line = String::new();
    let mut r = BufReader::new(conn);
    r.read_line(&mut line).await?; //~ missing-deadline
    Ok(line)
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
async-net = "2"
futures = "0.3"
futures-lite = "2"
tokio = "1"
