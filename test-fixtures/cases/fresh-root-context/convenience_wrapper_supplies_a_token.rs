//! Fine: the short form holds no token, so it makes one for its cancellable twin.

use reqwest::Client;
use tokio_util::sync::CancellationToken;

pub struct Archive {
    pub http: Client,
}

impl Archive {
    pub async fn fetch(&self, url: &str) -> Option<String> {
        self.fetch_with_cancel(url, CancellationToken::new()).await
    }

    pub async fn fetch_with_cancel(&self, url: &str, stop: CancellationToken) -> Option<String> {
        let exchange = async { self.http.get(url).send().await?.text().await };
        stop.run_until_cancelled(exchange).await?.ok()
    }
}
