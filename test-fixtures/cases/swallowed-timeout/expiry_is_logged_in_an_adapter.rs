//! `inspect_err` and `map_err` log the first two expiries. The third is only mapped away.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(2);

pub async fn record_view(client: &Client, url: &str) {
    let _ = timeout(LIMIT, client.post(url).send()).await.inspect_err(|error| tracing::warn!("{error}"));
}

pub async fn record_click(client: &Client, url: &str) {
    timeout(LIMIT, client.post(url).send()).await.map_err(|error| tracing::warn!("{error}")).ok();
}

pub async fn record_sale(client: &Client, url: &str) {
    timeout(LIMIT, client.post(url).send()).await.map_err(|_| ()).ok(); //~ swallowed-timeout
}
