//! Fault: the constant handed to the wrapper is `Duration::MAX`, which never expires.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const PATIENT: Duration = Duration::MAX;

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> anyhow::Result<T> {
    Ok(timeout(limit, work).await?)
}

pub async fn archive(url: &str) -> anyhow::Result<()> {
    let request = Client::new().put(url).send(); //~ missing-deadline
    within(PATIENT, request).await??.error_for_status()?;
    Ok(())
}
