//! Missed: the `Policy::default()` caller is not reported, although the `Policy::new()` one is.

//- src/lib.rs
use reqwest::Response;

#[derive(Default)]
struct Policy {
    max_attempts: Option<u32>,
}

impl Policy {
    fn new() -> Self {
        Self { max_attempts: None }
    }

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
    fetch(url, Policy::new().at_most(3)).await
}

pub async fn stock(url: &str) -> Option<Response> {
    fetch(url, Policy::new()).await //~ unbounded-retry
}

pub async fn reviews(url: &str) -> Option<Response> {
    fetch(url, Policy::default()).await //~ unbounded-retry
}
