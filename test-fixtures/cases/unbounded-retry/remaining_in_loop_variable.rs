//! The time that is left is worked out from a clock that each round restarts.

use std::time::{Duration, Instant};

async fn announce(limit_ms: u64) -> reqwest::Result<()> {
    let http = reqwest::Client::new();
    let mut left_ms = limit_ms;
    loop { //~ unbounded-retry
        let began = Instant::now();
        match http.get("http://127.0.0.1:1").timeout(Duration::from_millis(left_ms)).send().await {
            Ok(_) => return Ok(()),
            Err(error) => {
                tokio::time::sleep(Duration::from_millis(250)).await;
                left_ms = limit_ms.saturating_sub(began.elapsed().as_millis() as u64);
                if left_ms == 0 {
                    return Err(error);
                }
            }
        }
    }
}

#[tokio::main]
async fn main() {
    announce(3000).await.unwrap();
}
