//! Fine: there is no counter, but a flag lets the request be repeated only once.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub async fn profile(http: &Client, url: &str) -> reqwest::Result<String> {
    let mut retried = false;
    loop {
        match http.get(url).send().await {
            Ok(response) => return response.text().await,
            Err(error) if retried => return Err(error),
            Err(_) => retried = true,
        }
        sleep(Duration::from_millis(200)).await;
    }
}
