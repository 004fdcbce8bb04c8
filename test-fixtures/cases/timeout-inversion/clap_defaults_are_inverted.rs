//! Fault: with no flags given, a request may take 20 s of a run that is allowed 9 000 ms.

use std::time::Duration;

use clap::Parser;
use reqwest::Client;
use tokio::time::timeout;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long, default_value_t = 9_000)]
    total_ms: u64,
    #[arg(long, default_value = "20")]
    request_secs: u64,
}

async fn fetch(url: &str, limit: Duration) -> reqwest::Result<String> {
    let request = Client::new().get(url).timeout(limit); //~ timeout-inversion
    request.send().await?.text().await
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let Options { url, total_ms, request_secs } = Options::parse();
    let work = fetch(&url, Duration::from_secs(request_secs));
    println!("{}", timeout(Duration::from_millis(total_ms), work).await??);
    Ok(())
}
