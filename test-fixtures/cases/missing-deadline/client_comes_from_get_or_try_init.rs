//! A fallible initialiser of a `OnceCell` is run, and its client keeps its settings.

use std::time::Duration;

use reqwest::{Client, Response};
use tokio::sync::OnceCell;

static PLAIN: OnceCell<Client> = OnceCell::const_new();
static CAPPED: OnceCell<Client> = OnceCell::const_new();

pub async fn report(url: &str) -> reqwest::Result<Response> {
    let client = PLAIN.get_or_try_init(|| async { Client::builder().build() }).await?;
    client.get(url).send().await //~ missing-deadline
}

pub async fn status(url: &str) -> reqwest::Result<Response> {
    let build = || async { Client::builder().timeout(Duration::from_secs(5)).build() };
    CAPPED.get_or_try_init(build).await?.get(url).send().await
}
