//! Fault: `timeout_ms` goes to `from_secs`, which turns 800 ms into over thirteen minutes.

use std::time::Duration;

use clap::Parser;
use reqwest::Client;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long, default_value_t = 800)]
    timeout_ms: u64,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let limit = Duration::from_secs(options.timeout_ms);
    let request = Client::new().head(&options.url).timeout(limit); //~ excessive-timeout
    println!("{}", request.send().await?.status());
    Ok(())
}
