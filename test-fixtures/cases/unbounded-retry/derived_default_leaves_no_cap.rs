//! The derived `Default` has no cap, and the second caller leaves it so.

use reqwest::Response;

#[derive(Default)]
struct Policy {
    max_attempts: Option<u32>,
}

async fn fetch(url: &str, policy: Policy) -> Option<Response> {
    let mut attempts = 0;
    loop {
        if let Ok(reply) = reqwest::get(url).await {
            return Some(reply);
        }
        attempts += 1;
        if let Some(cap) = policy.max_attempts {
            if attempts >= cap {
                return None;
            }
        }
    }
}

pub async fn prices(url: &str) -> Option<Response> {
    fetch(url, Policy { max_attempts: Some(3) }).await
}

pub async fn reviews(url: &str) -> Option<Response> {
    fetch(url, Policy::default()).await //~ unbounded-retry
}
