//! Fine: the task reconnects for the life of the service, and pauses between attempts.

use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::sleep;

async fn follow(address: &str) -> std::io::Result<()> {
    let mut lines = BufReader::new(TcpStream::connect(address).await?).lines();
    while let Some(line) = lines.next_line().await? {
        println!("{line}");
    }
    Ok(())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let address = std::env::var("FEED")?;
    tokio::spawn(async move {
        loop {
            if let Err(error) = follow(&address).await {
                tracing::warn!(%error, "feed lost");
            }
            sleep(Duration::from_secs(5)).await;
        }
    });
    Ok(tokio::signal::ctrl_c().await?)
}
