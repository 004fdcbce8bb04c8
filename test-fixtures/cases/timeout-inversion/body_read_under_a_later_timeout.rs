//! The request's limit began to run before the body's, so it can fire first. A poll is no budget either.

use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn page(http: &reqwest::Client) -> anyhow::Result<String> {
    let response = http.get("http://pages").timeout(LIMIT).send().await?;
    Ok(timeout(LIMIT, response.text()).await??)
}

pub async fn whole_page(http: &reqwest::Client) -> anyhow::Result<String> {
    let request = http.get("http://pages").timeout(LIMIT); //~ timeout-inversion
    Ok(timeout(LIMIT, async { request.send().await?.text().await }).await??)
}

pub async fn is_any_ready(http: &reqwest::Client) -> bool {
    let mut requests = FuturesUnordered::new();
    requests.push(http.get("http://pages").timeout(LIMIT).send());
    timeout(Duration::from_micros(10), requests.next()).await.is_ok()
}
