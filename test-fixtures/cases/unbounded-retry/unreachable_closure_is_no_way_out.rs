//! Fault: the closure's panic has nothing to do with the failures.

use std::time::Duration;

async fn find_leader(url: &str, hint: &cluster::Hint) -> u64 {
    loop { //~ unbounded-retry
        let leader = hint.leader.unwrap_or_else(|| unreachable!());
        if reqwest::get(url).await.is_ok() {
            return leader;
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

#[tokio::main]
async fn main() {
    find_leader("http://127.0.0.1:2379/health", &cluster::saved_hint()).await;
}
