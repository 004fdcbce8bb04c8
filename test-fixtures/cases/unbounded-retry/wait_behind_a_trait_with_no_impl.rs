//! Fault: the store is supplied from outside, and whatever it waits on is repeated until it succeeds.

use std::time::Duration;

use tokio::time::sleep;

#[async_trait::async_trait]
pub trait Store: Send + Sync {
    async fn save(&self, entry: &str) -> anyhow::Result<u64>;
}

#[rustfmt::skip]
pub async fn record(store: &dyn Store, entry: &str) -> u64 {
    loop { //~ unbounded-retry
        match store.save(entry).await {
            Ok(id) => break id,
            Err(error) => tracing::warn!(%error, "entry not saved"),
        }
        sleep(Duration::from_millis(100)).await;
    }
}
