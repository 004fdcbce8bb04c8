//! Fine: the fixed pause separates successful polls, and a failure is not repeated.

use std::time::Duration;

use reqwest::Client;
use reqwest::StatusCode;
use tokio::time::sleep;

pub async fn report(http: &Client, url: &str) -> reqwest::Result<String> {
    loop {
        let response = http.get(url).send().await?.error_for_status()?;
        if response.status() != StatusCode::ACCEPTED {
            return response.text().await;
        }
        sleep(Duration::from_secs(2)).await;
    }
}
