//! Fine: inner limits are fractions of the outer run-time value.
use std::time::Duration;
use tokio::time::timeout;

pub struct Resolver {
    pub http: reqwest::Client,
    pub total: Duration,
}

impl Resolver {
    async fn ask(&self, url: &str, limit: Duration) -> reqwest::Result<String> {
        self.http.get(url).timeout(limit).send().await?.text().await
    }

    pub async fn resolve(&self, primary: &str, backup: &str) -> anyhow::Result<String> {
        let mut share = self.total;
        share /= 3;
        let both = async {
            match self.ask(primary, share).await {
                Ok(answer) => Ok(answer),
                Err(_) => self.ask(backup, self.total.mul_f32(0.5)).await,
            }
        };
        Ok(timeout(self.total, both).await??)
    }
}
