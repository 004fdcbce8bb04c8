//! Fault: the helper mints a key each time that tokio-retry calls it.
use std::time::Duration;
use tokio_retry::{Retry, strategy::FixedInterval};

fn fresh_key() -> String {
    rand::random::<u64>().to_string()
}

pub struct Refunds {
    pub http: reqwest::Client,
    pub url: String,
}

impl Refunds {
    async fn submit(&self, key: String, order: u64) -> reqwest::Result<reqwest::Response> {
        self.http
            .post(&self.url)
            .timeout(Duration::from_secs(4))
            .header("Idempotency-Key", key)
            .json(&order)
            .send() //~ non-idempotent-retry
            .await
    }

    pub async fn refund(&self, order: u64) -> reqwest::Result<u16> {
        let reply = Retry::spawn(FixedInterval::from_millis(500).take(3), || self.submit(fresh_key(), order)).await?;
        Ok(reply.status().as_u16())
    }
}
