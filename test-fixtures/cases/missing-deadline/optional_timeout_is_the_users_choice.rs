//! Fine: the timeout is a command-line option, so leaving it out is the end user's decision.

use std::time::Duration;

use clap::Parser;
use reqwest::Client;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long)]
    timeout_secs: Option<u64>,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let mut builder = Client::builder();
    if let Some(seconds) = options.timeout_secs {
        builder = builder.timeout(Duration::from_secs(seconds));
    }
    println!("{}", builder.build()?.get(&options.url).send().await?.text().await?);
    Ok(())
}
