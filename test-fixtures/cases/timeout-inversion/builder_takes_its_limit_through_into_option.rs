//! Fine: the 3 s that pass through `Into<Option<_>>` and `take` replace the default of a minute.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

struct ApiBuilder {
    limit: Option<Duration>,
}

impl ApiBuilder {
    fn limit(&mut self, limit: impl Into<Option<Duration>>) -> &mut Self {
        self.limit = limit.into();
        self
    }

    fn build(&mut self) -> reqwest::Result<Client> {
        Client::builder().timeout(self.limit.take().unwrap_or(Duration::from_secs(60))).build()
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let client = ApiBuilder { limit: None }.limit(Duration::from_secs(3)).build()?;
    timeout(Duration::from_secs(10), client.get(std::env::var("API_URL")?).send()).await??;
    Ok(())
}
