//! Fine: a timeout read from the environment is still a bound, and the bare client is only a fallback.

use std::time::Duration;

use reqwest::Client;

fn client() -> Client {
    let seconds = std::env::var("PATIENCE").ok().and_then(|text| text.parse().ok()).unwrap_or(30);
    Client::builder().timeout(Duration::from_secs(seconds)).build().unwrap_or_else(|_| Client::new())
}

pub async fn forecast(url: &str) -> reqwest::Result<String> {
    let response = client().get(url).send().await?;
    response.text().await
}
