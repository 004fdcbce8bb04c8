//! Fine: the cap is a command-line option, so retrying without end is the end user's decision.

use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long)]
    max_attempts: Option<u32>,
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let mut attempts = 0;
    while let Err(error) = ureq::get(&options.url).call() {
        attempts += 1;
        if let Some(cap) = options.max_attempts {
            if attempts >= cap {
                return Err(error.into());
            }
        }
        std::thread::sleep(Duration::from_secs(1));
    }
    Ok(())
}
