//! Fault: each shard gets a new budget instead of the query's.
use std::time::Duration;
use tokio::time::Instant;

#[derive(Clone, Copy)]
pub struct Budget(Instant);

impl Budget {
    pub fn of(time: Duration) -> Self {
        Self(Instant::now() + time)
    }
    fn left(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }
}

pub struct Query {
    pub shards: Vec<String>,
    pub budget: Budget,
}

async fn ask(http: &reqwest::Client, url: &str, budget: Budget) -> reqwest::Result<String> {
    http.get(url).timeout(budget.left()).send().await?.text().await
}

pub async fn scatter(http: &reqwest::Client, query: &Query) -> reqwest::Result<Vec<String>> {
    let asks = query.shards.iter().map(|url| {
        ask(http, url, Budget::of(Duration::from_secs(5))) //~ fresh-root-context
    });
    futures::future::try_join_all(asks).await
}
