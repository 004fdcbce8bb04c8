//! Fault: the timeout only borrows the request, which stays in the struct with its socket after we give up.

use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio::time::timeout;

pub struct Prefetch {
    request: BoxFuture<'static, reqwest::Result<String>>,
}

impl Prefetch {
    pub fn new(url: String) -> Self {
        Self { request: async move { reqwest::get(url).await?.text().await }.boxed() }
    }

    pub async fn text(&mut self) -> anyhow::Result<String> {
        Ok(timeout(Duration::from_secs(2), &mut self.request).await??) //~ leaky-timeout
    }
}
