//! A note: the cap is a command-line option, so retrying without end is the end user's decision.

use clap::Parser;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long)]
    retries: Option<u32>,
}

#[tokio::main]
async fn main() {
    let options = Options::parse();
    let mut failures = 0;
    while reqwest::get(&options.url).await.is_err() { //~ unbounded-retry note
        failures += 1;
        if failures > options.retries.unwrap_or(u32::MAX) {
            return;
        }
    }
}
