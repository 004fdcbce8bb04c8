//! Fault: following a redirect builds a new call, whose constructor starts the clock again.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

struct Call {
    url: String,
    deadline: Instant,
}

impl Call {
    fn new(url: String) -> Self {
        Self { url, deadline: Instant::now() + Duration::from_secs(10) }
    }

    async fn read(&self) -> anyhow::Result<String> {
        let exchange = async { reqwest::get(&self.url).await?.text().await };
        Ok(timeout_at(self.deadline, exchange).await??)
    }

    async fn follow(&self) -> anyhow::Result<String> {
        let target = self.read().await?;
        let next = Self::new(target); //~ fresh-root-context
        next.read().await
    }
}

pub async fn resolve(url: String) -> anyhow::Result<String> {
    Call::new(url).follow().await
}
