//! Fine: the gateway sets one deadline, and the layers beneath pass it on with a margin taken off.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::{Instant, timeout_at};

async fn sales(db: &PgPool, deadline: Instant) -> anyhow::Result<i64> {
    let query = sqlx::query_scalar("SELECT count(*) FROM sales").fetch_one(db);
    Ok(timeout_at(deadline, query).await??)
}

async fn summary(db: &PgPool, deadline: Instant) -> anyhow::Result<String> {
    let total = sales(db, deadline - Duration::from_millis(200)).await?;
    Ok(format!("{total} sales"))
}

pub async fn handle(db: &PgPool) -> anyhow::Result<String> {
    summary(db, Instant::now() + Duration::from_secs(5)).await
}
