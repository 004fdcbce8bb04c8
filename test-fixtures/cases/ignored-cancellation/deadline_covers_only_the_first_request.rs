//! Fault: the caller's deadline is applied to the first request and forgotten for the second.

use reqwest::Client;
use tokio::time::{Instant, timeout_at};

async fn read(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn transfer(from: &str, to: &str, deadline: Instant) -> anyhow::Result<()> {
    let http = Client::new();
    let text = timeout_at(deadline, read(&http, from)).await??;
    let write = http.put(to).body(text);
    write.send().await?.error_for_status()?; //~ ignored-cancellation
    Ok(())
}
