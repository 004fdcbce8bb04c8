//! The user may put a timeout around the wait, so it is a note.

use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    url: String,
    #[arg(long)]
    timeout: Option<u64>,
}

async fn until_up(url: &str) {
    while reqwest::get(url).await.is_err() { //~ unbounded-retry note
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    match arguments.timeout {
        Some(seconds) => tokio::time::timeout(Duration::from_secs(seconds), until_up(&arguments.url)).await?,
        None => until_up(&arguments.url).await,
    }
    Ok(())
}
