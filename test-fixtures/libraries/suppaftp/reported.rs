//! Fault: `connect_timeout` ends before the greeting, and the control socket's timeout misses a transfer.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
suppaftp = { version = "13", features = ["tokio"] }
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::net::SocketAddr;
use std::time::Duration;

use suppaftp::FtpStream;
use suppaftp::tokio::AsyncFtpStream;

const LIMIT: Duration = Duration::from_secs(5);

pub fn names(address: SocketAddr) -> anyhow::Result<Vec<String>> {
    let mut ftp = FtpStream::connect_timeout(address, LIMIT)?; //~ missing-deadline
    ftp.login("me", "secret")?; //~ missing-deadline
    ftp.get_ref().set_read_timeout(Some(LIMIT))?;
    ftp.cwd("reports")?;
    Ok(ftp.nlst(None)?) //~ missing-deadline
}

pub async fn size(address: SocketAddr) -> anyhow::Result<usize> {
    let mut ftp = AsyncFtpStream::connect_timeout(address, LIMIT).await?; //~ missing-deadline
    Ok(ftp.size("report.csv").await?) //~ missing-deadline
}
