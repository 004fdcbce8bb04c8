//! Fine: the futures are boxed and collected first, and they only run under the timeout.

use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use reqwest::Client;
use tokio::time::timeout;

fn probe(http: Client, url: String) -> BoxFuture<'static, bool> {
    async move { http.head(url).send().await.is_ok() }.boxed()
}

pub async fn healthy(urls: Vec<String>) -> anyhow::Result<usize> {
    let http = Client::new();
    let probes: Vec<_> = urls.into_iter().map(|url| probe(http.clone(), url)).collect();
    let answers = timeout(Duration::from_secs(5), join_all(probes)).await?;
    Ok(answers.into_iter().filter(|up| *up).count())
}
