//! Fault: the task is awaited under 3 s, so its own 12 s limit can never be reached in time.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

async fn total(db: PgPool) -> anyhow::Result<i64> {
    let query = sqlx::query_scalar("SELECT count(*) FROM visits").fetch_one(&db);
    Ok(timeout(Duration::from_secs(12), query).await??) //~ timeout-inversion
}

pub async fn visits(db: &PgPool) -> anyhow::Result<i64> {
    let task = tokio::spawn(total(db.clone()));
    let lever = task.abort_handle();
    let outcome = timeout(Duration::from_secs(3), task).await;
    lever.abort();
    outcome??
}
