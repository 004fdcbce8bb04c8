//! Fine: the policy starts as one more try, and the loop replaces it with giving up.

use std::time::Duration;

enum Policy {
    TryAgain,
    GiveUp,
}

struct Attempts {
    policy: Policy,
}

pub async fn register(url: &str) {
    let mut attempts = Attempts { policy: Policy::TryAgain };
    while reqwest::get(url).await.is_err() {
        match attempts.policy {
            Policy::TryAgain => attempts.policy = Policy::GiveUp,
            Policy::GiveUp => return,
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
