//! Fault: the shared 30 s client suits the download, but the health check gives up on it after 2 s.

use std::sync::LazyLock;
use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

static HTTP: LazyLock<Client> = LazyLock::new(|| {
    let builder = Client::builder().timeout(Duration::from_secs(30)); //~ timeout-inversion
    builder.build().expect("the settings are fixed")
});

pub async fn download(url: &str) -> reqwest::Result<String> {
    HTTP.get(url).send().await?.text().await
}

pub async fn healthy(url: &str) -> bool {
    matches!(timeout(Duration::from_secs(2), HTTP.head(url).send()).await, Ok(Ok(_)))
}
