//! Fault: two functions are passed by name, and only one of the runners applies a timeout.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn warm(url: String) -> reqwest::Result<u16> {
    Ok(Client::new().get(url).send().await?.status().as_u16())
}

async fn purge(url: String) -> reqwest::Result<u16> {
    Ok(Client::new().delete(url).send().await?.status().as_u16()) //~ missing-deadline
}

async fn briefly<F: Future>(job: fn(String) -> F, url: String) -> Option<F::Output> {
    timeout(Duration::from_secs(3), job(url)).await.ok()
}

async fn logged<F: Future>(job: impl Fn(String) -> F, url: String) -> F::Output {
    tracing::info!(url, "starting");
    job(url).await
}

pub async fn refresh(url: String) -> bool {
    logged(purge, url.clone()).await.is_ok() && briefly(warm, url).await.is_some()
}
