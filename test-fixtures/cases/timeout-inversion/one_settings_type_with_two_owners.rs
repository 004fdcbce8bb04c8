//! Fine: the model's limit and its provider's are the same field of two different values.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::timeout;

#[derive(Deserialize)]
pub struct Limits {
    total_ms: u64,
}

#[derive(Deserialize)]
pub struct Provider {
    url: String,
    limits: Limits,
}

#[derive(Deserialize)]
pub struct Model {
    provider: Provider,
    limits: Limits,
}

impl Model {
    pub async fn ask(&self) -> anyhow::Result<u16> {
        let inner = Duration::from_millis(self.provider.limits.total_ms);
        let call = async { timeout(inner, reqwest::get(&self.provider.url)).await };
        Ok(timeout(Duration::from_millis(self.limits.total_ms), call).await???.status().as_u16())
    }
}
