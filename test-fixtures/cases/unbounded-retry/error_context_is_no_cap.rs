//! An error from signing leaves before the request is made, and so ends no run of failed requests.

use std::time::Duration;

use anyhow::Context;
use reqwest::{Client, Response};

pub async fn endless(http: &Client, url: &str, key: &signer::Key) -> anyhow::Result<Response> {
    loop { //~ unbounded-retry
        let signature = key.sign(url).context("could not sign")?;
        if let Ok(response) = http.get(url).bearer_auth(signature).send().await {
            return Ok(response);
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

pub async fn capped(http: &Client, url: &str, mut pauses: schedule::Pauses) -> anyhow::Result<Response> {
    loop {
        if let Ok(response) = http.get(url).send().await {
            return Ok(response);
        }
        let pause = pauses.next_pause().context("out of attempts")?;
        tokio::time::sleep(pause).await;
    }
}
