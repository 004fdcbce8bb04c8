//! Fine: the only token in the node stops its lease renewal, and is no parent of a download.

use tokio_util::sync::CancellationToken;

pub struct Node {
    pub lease_renewal_token: CancellationToken,
}

async fn download(url: &str, stop: CancellationToken) {
    stop.run_until_cancelled(reqwest::get(url)).await;
}

impl Node {
    pub async fn fetch(&self, url: &str) {
        download(url, CancellationToken::new()).await
    }
}
