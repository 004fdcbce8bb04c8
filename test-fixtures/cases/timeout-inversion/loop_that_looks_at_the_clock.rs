//! Fault: the loop's own deadline is as long as the timeout around it.
use std::time::{Duration, Instant};
const LIMIT: Duration = Duration::from_secs(10);
pub async fn resolve(client: &reqwest::Client) -> bool {
    let poll = async {
        let deadline = Instant::now() + LIMIT;
        loop {
            if client.get("http://localhost/address").send().await.is_ok() {
                return true;
            }
            if Instant::now() >= deadline { //~ timeout-inversion
                return false;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(LIMIT, poll).await.unwrap_or(false)
}

async fn ready(client: &reqwest::Client, patience: Duration) -> bool {
    let start = Instant::now();
    while start.elapsed() < patience { //~ timeout-inversion
        let round = Instant::now();
        if client.get("http://localhost/ready").send().await.is_ok() {
            return true;
        }
        if round.elapsed() > Duration::from_secs(60) {
            return false;
        }
    }
    false
}

pub async fn start(client: &reqwest::Client) -> bool {
    tokio::time::timeout(LIMIT, ready(client, Duration::from_secs(30))).await.unwrap_or(false)
}
