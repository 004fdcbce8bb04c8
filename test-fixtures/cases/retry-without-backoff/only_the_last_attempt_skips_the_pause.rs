//! Correct: the arm with no pause is taken only when no attempt follows.

use std::time::Duration;

const ATTEMPTS: u32 = 3;

pub async fn notify(http: &reqwest::Client, url: &str) {
    for attempt in 1..=ATTEMPTS {
        match http.put(url).send().await {
            Ok(_) => return,
            Err(_) if attempt < ATTEMPTS => tokio::time::sleep(Duration::from_secs(1)).await,
            Err(error) => tracing::error!("{error}"),
        }
    }
}
