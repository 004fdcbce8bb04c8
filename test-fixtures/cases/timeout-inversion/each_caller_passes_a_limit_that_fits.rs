//! Fine: the helper gets 40 s under a minute and 1 s under 2 s, and the two paths never mix.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

async fn tags(db: &PgPool, limit: Duration) -> anyhow::Result<Vec<String>> {
    let query = sqlx::query_scalar("SELECT name FROM tags").fetch_all(db);
    Ok(timeout(limit, query).await??)
}

pub async fn nightly(db: &PgPool) -> anyhow::Result<Vec<String>> {
    timeout(Duration::from_secs(60), tags(db, Duration::from_secs(40))).await?
}

pub async fn preview(db: &PgPool) -> anyhow::Result<Vec<String>> {
    timeout(Duration::from_secs(2), tags(db, Duration::from_secs(1))).await?
}
