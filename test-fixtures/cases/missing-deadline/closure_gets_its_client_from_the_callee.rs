//! Fault: only `with_client` gives the closure's argument a type, and it hands over a default client.

use reqwest::Client;

pub struct Vault {
    http: tokio::sync::OnceCell<Client>,
}

impl Vault {
    pub fn new() -> Self {
        Self { http: tokio::sync::OnceCell::new() }
    }

    async fn with_client<F: Future>(&self, action: impl FnOnce(Client) -> F) -> F::Output {
        let http = self.http.get_or_init(|| async { Client::new() }).await;
        action(http.clone()).await
    }

    pub async fn seal(&self, url: &str) -> bool {
        self.with_client(|c| c.put(url).send()).await.is_ok() //~ missing-deadline
    }
}
