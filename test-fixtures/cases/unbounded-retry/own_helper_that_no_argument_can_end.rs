//! Fault: the helper takes only a pause, so its loop is the place to add a cap.

use std::time::Duration;

use reqwest::Client;
use sqlx::PgPool;
use tokio::time::sleep;

#[rustfmt::skip]
async fn persist<T, E, F>(pause: Duration, action: impl Fn() -> F) -> T
where
    F: Future<Output = Result<T, E>>,
{
    loop { //~ unbounded-retry
        if let Ok(value) = action().await {
            return value;
        }
        sleep(pause).await;
    }
}

pub async fn lock(http: &Client, url: &str) -> u16 {
    persist(Duration::from_secs(1), || http.put(url).send()).await.status().as_u16()
}

pub async fn database(url: &str) -> PgPool {
    persist(Duration::from_secs(5), || PgPool::connect(url)).await
}
