//! `Error::is_connect` repeats only what was never sent. `Error::is_timeout` repeats what may have been done.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{Client, Error, Response};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn pay(client: &Client, url: &str, cents: u64) -> Result<Response, Error> {
    let attempt = || client.post(url).json(&cents).timeout(LIMIT).send();
    attempt.retry(ExponentialBuilder::default()).when(Error::is_connect).await
}

pub async fn refund(client: &Client, url: &str, cents: u64) -> Result<Response, Error> {
    let attempt = || client.post(url).json(&cents).timeout(LIMIT).send(); //~ non-idempotent-retry
    attempt.retry(ExponentialBuilder::default()).when(Error::is_timeout).await
}
