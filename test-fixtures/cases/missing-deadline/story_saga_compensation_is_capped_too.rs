//! Fine: the forward action and its compensation each run under a timeout.

use std::time::Duration;

use async_trait::async_trait;
use reqwest::Client;
use tokio::time::timeout;

#[async_trait]
trait Step: Send + Sync {
    async fn apply(&self) -> reqwest::Result<()>;
    async fn revert(&self) -> reqwest::Result<()>;
}

struct Hold(Client, String);

#[async_trait]
impl Step for Hold {
    async fn apply(&self) -> reqwest::Result<()> {
        self.0.put(&self.1).send().await?.error_for_status().map(drop)
    }

    async fn revert(&self) -> reqwest::Result<()> {
        self.0.delete(&self.1).send().await?.error_for_status().map(drop)
    }
}

pub async fn place(url: String) -> anyhow::Result<()> {
    let steps: Vec<Box<dyn Step>> = vec![Box::new(Hold(Client::new(), url))];
    for step in &steps {
        if !matches!(timeout(Duration::from_secs(6), step.apply()).await, Ok(Ok(()))) {
            timeout(Duration::from_secs(6), step.revert()).await??;
            anyhow::bail!("the order was rolled back");
        }
    }
    Ok(())
}
