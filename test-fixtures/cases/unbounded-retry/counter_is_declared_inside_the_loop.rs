//! Fault: the counter starts again at zero on every round, so it never reaches the cap.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

const MAX_ATTEMPTS: u32 = 3;

#[rustfmt::skip]
pub async fn roster(http: &Client, url: &str) -> reqwest::Result<String> {
    loop { //~ unbounded-retry
        let mut attempts = 0;
        match http.get(url).send().await {
            Ok(response) => return response.text().await,
            Err(error) => {
                attempts += 1;
                if attempts >= MAX_ATTEMPTS {
                    return Err(error);
                }
            }
        }
        sleep(Duration::from_secs(1)).await;
    }
}
