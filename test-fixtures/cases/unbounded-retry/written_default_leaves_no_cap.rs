//! A private `Default` gives no cap, and no end user can set one. The first caller does.

//- src/lib.rs
use reqwest::Response;

struct Policy {
    max_attempts: Option<u32>,
}

impl Default for Policy {
    fn default() -> Self {
        Self { max_attempts: None }
    }
}

impl Policy {
    fn at_most(mut self, attempts: u32) -> Self {
        self.max_attempts = Some(attempts);
        self
    }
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
    fetch(url, Policy::default().at_most(3)).await
}

pub async fn reviews(url: &str) -> Option<Response> {
    fetch(url, Policy::default()).await //~ unbounded-retry
}
