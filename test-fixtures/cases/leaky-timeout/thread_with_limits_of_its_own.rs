//! Fine: the thread cannot be aborted, and its only call has been given a limit, as the remedy asks.

use std::time::Duration;

fn renew(url: &str) -> reqwest::Result<String> {
    reqwest::blocking::Client::new().post(url).timeout(Duration::from_secs(4)).send()?.text()
}

pub async fn token(url: String) -> anyhow::Result<String> {
    let renewal = tokio::task::spawn_blocking(move || renew(&url));
    Ok(tokio::time::timeout(Duration::from_secs(5), renewal).await???)
}
