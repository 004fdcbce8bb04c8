//! A POST with no body may still act twice. A PUT may not.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{Client, Response};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn start_payout(client: &Client, url: &str) -> reqwest::Result<Response> {
    let attempt = || client.post(url).timeout(LIMIT).send(); //~ non-idempotent-retry
    attempt.retry(ExponentialBuilder::default()).await
}

pub async fn lock_account(client: &Client, url: &str) -> reqwest::Result<Response> {
    let attempt = || client.put(url).timeout(LIMIT).send();
    attempt.retry(ExponentialBuilder::default()).await
}
