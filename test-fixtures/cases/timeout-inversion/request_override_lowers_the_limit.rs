//! Fine: the health check replaces the shared client's 30 s with 1 s of its own.

use std::sync::LazyLock;
use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

static HTTP: LazyLock<Client> = LazyLock::new(|| {
    let builder = Client::builder().timeout(Duration::from_secs(30));
    builder.build().expect("the settings are fixed")
});

pub async fn download(url: &str) -> reqwest::Result<String> {
    HTTP.get(url).send().await?.text().await
}

pub async fn healthy(url: &str) -> bool {
    let probe = HTTP.head(url).timeout(Duration::from_secs(1)).send();
    matches!(timeout(Duration::from_secs(2), probe).await, Ok(Ok(_)))
}
