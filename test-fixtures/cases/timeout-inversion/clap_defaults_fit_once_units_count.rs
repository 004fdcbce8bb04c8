//! Fine: the inner default is the larger number, but it counts milliseconds and the outer one seconds.

use std::time::Duration;

use clap::Parser;
use reqwest::Client;
use tokio::time::timeout;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long, default_value_t = 10)]
    total: u64,
    #[arg(long, default_value_t = 2_500)]
    request: u64,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let http = Client::builder().timeout(Duration::from_millis(options.request)).build()?;
    let work = async { http.get(&options.url).send().await?.text().await };
    println!("{}", timeout(Duration::from_secs(options.total), work).await??);
    Ok(())
}
