//! Leaving out the pause is the end user's choice in the first loop. The second offers none.

use std::time::Duration;

use clap::Parser;

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long)]
    pause_secs: Option<u64>,
}

fn main() {
    let options = Options::parse();
    for _ in 0..5 {
        if ureq::get(&options.url).call().is_ok() {
            break;
        }
        if let Some(seconds) = options.pause_secs {
            std::thread::sleep(Duration::from_secs(seconds));
        }
    }
    for _ in 0..5 { //~ retry-without-backoff
        if ureq::head(&options.url).call().is_ok() {
            break;
        }
    }
}
