//! Fine: the count goes down to zero, and the test of it passes through a local.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub struct Catalogue {
    pub http: Client,
    pub retries: u32,
}

impl Catalogue {
    pub async fn entry(&self, url: &str) -> reqwest::Result<String> {
        let mut left = self.retries;
        loop {
            let outcome = self.http.get(url).send().await;
            let exhausted = left == 0;
            if outcome.is_ok() || exhausted {
                return outcome?.text().await;
            }
            left -= 1;
            sleep(Duration::from_millis(300)).await;
        }
    }
}
