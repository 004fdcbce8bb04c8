//! The policy has no cap, so a filter ends the retry only if it counts or looks at the clock.

use std::time::{Duration, Instant};

use backon::{ConstantBuilder, Retryable};
use reqwest::Response;

pub async fn for_a_minute(url: &str) -> reqwest::Result<Response> {
    let started = Instant::now();
    (|| reqwest::get(url))
        .retry(ConstantBuilder::default().without_max_times())
        .when(|_| started.elapsed() < Duration::from_secs(60))
        .await
}

pub async fn five_times(url: &str) -> reqwest::Result<Response> {
    let mut failures = 0;
    (|| reqwest::get(url))
        .retry(ConstantBuilder::default().without_max_times())
        .when(|_| {
            failures += 1;
            failures < 5
        })
        .await
}

pub async fn while_refused(url: &str) -> reqwest::Result<Response> {
    let started = Instant::now();
    (|| reqwest::get(url))
        .retry(ConstantBuilder::default().without_max_times()) //~ unbounded-retry
        .when(|error| error.is_connect() || started.elapsed() < Duration::from_secs(60))
        .await
}
