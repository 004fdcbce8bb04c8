//! Fault: the shared request helper retries timeouts, and one caller passes POST.
use backon::{ExponentialBuilder, Retryable};
use reqwest::Method;
use std::time::Duration;

struct Api { http: reqwest::Client, base: String }

impl Api {
    async fn call(&self, method: Method, path: &str, body: &str) -> reqwest::Result<reqwest::Response> {
        let attempt = || async {
            self.http
                .request(method.clone(), format!("{}{path}", self.base))
                .body(body.to_owned())
                .send() //~ non-idempotent-retry
                .await
        };
        attempt.retry(ExponentialBuilder::default()).when(|e| e.is_timeout() || e.is_connect()).await
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let http = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
    let api = Api { http, base: std::env::var("BILLING")? };
    api.call(Method::GET, "/balance", "").await?;
    api.call(Method::POST, "/refunds", "amount=500").await?;
    Ok(())
}
