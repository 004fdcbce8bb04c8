//! Fault: the deadline is computed inside the loop, so it limits one attempt and never the retrying.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{Instant, sleep, timeout_at};

const PATIENCE: Duration = Duration::from_secs(10);

#[rustfmt::skip]
pub async fn register(http: &Client, url: &str) -> u16 {
    loop { //~ unbounded-retry
        let deadline = Instant::now() + PATIENCE;
        match timeout_at(deadline, http.put(url).send()).await {
            Ok(Ok(response)) => return response.status().as_u16(),
            Ok(Err(error)) => tracing::warn!(%error, "not registered"),
            Err(_) => tracing::warn!("no answer"),
        }
        sleep(Duration::from_secs(1)).await;
    }
}
