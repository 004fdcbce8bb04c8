//! Fine: the private loop has no cap, but its only caller ends it after 20 s.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::{sleep, timeout};

async fn connect(url: &str) -> PgPool {
    loop {
        match PgPool::connect(url).await {
            Ok(db) => return db,
            Err(error) => tracing::warn!(%error, "database not ready"),
        }
        sleep(Duration::from_millis(500)).await;
    }
}

pub async fn database(url: &str) -> anyhow::Result<PgPool> {
    Ok(timeout(Duration::from_secs(20), connect(url)).await?)
}
