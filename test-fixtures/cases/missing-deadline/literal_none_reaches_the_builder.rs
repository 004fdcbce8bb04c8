//! Fault: the timeout is set only under `if let Some`, and the second caller passes a literal `None`.

use std::time::Duration;

use reqwest::Client;

fn client(limit: Option<Duration>) -> reqwest::Result<Client> {
    let mut builder = Client::builder();
    if let Some(limit) = limit {
        builder = builder.timeout(limit);
    }
    builder.build()
}

pub async fn check(url: &str) -> reqwest::Result<bool> {
    Ok(client(Some(Duration::from_secs(2)))?.head(url).send().await?.status().is_success())
}

pub async fn submit(url: &str) -> reqwest::Result<bool> {
    Ok(client(None)?.post(url).send().await?.status().is_success()) //~ missing-deadline
}
