//! Fine: a page that arrives resets the counter, and five failures in a row end the loop.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub async fn lines(http: &Client, base: &str) -> reqwest::Result<Vec<String>> {
    let mut all = Vec::new();
    let mut failures = 0;
    loop {
        match http.get(format!("{base}?from={}", all.len())).send().await {
            Ok(response) => {
                let page: Vec<String> = response.json().await?;
                if page.is_empty() {
                    return Ok(all);
                }
                all.extend(page);
                failures = 0;
            }
            Err(error) => {
                failures += 1;
                if failures == 5 {
                    return Err(error);
                }
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
