//! An unset timeout is the user's choice only if setting it would limit the wait.

use std::time::Duration;

use clap::Parser;
use tokio::time::{sleep, timeout};

#[derive(Parser)]
struct Options {
    url: String,
    #[arg(long)]
    timeout_secs: Option<u64>,
    #[arg(long)]
    idle_timeout_secs: Option<u64>,
}

async fn fetch(url: &str, limit: Option<Duration>) {
    match limit {
        Some(limit) => drop(timeout(limit, reqwest::get(url)).await),
        None => drop(reqwest::get(url).await), //~ missing-deadline note
    }
}

async fn register(url: String, idle_timeout: Option<Duration>) {
    match idle_timeout {
        Some(idle_timeout) => {
            tokio::spawn(async move {
                sleep(idle_timeout).await;
                tracing::info!("nothing to do, so not registering");
            });
        }
        None => drop(reqwest::get(url).await), //~ missing-deadline error
    }
}

#[tokio::main]
async fn main() {
    let options = Options::parse();
    fetch(&options.url, options.timeout_secs.map(Duration::from_secs)).await;
    register(options.url, options.idle_timeout_secs.map(Duration::from_secs)).await;
}
