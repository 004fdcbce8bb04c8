//! Fault: the wrapper is handed a whole day for one query.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> anyhow::Result<T> {
    Ok(timeout(limit, work).await?)
}

pub async fn members(db: &PgPool) -> anyhow::Result<i64> {
    let query = sqlx::query_scalar("SELECT count(*) FROM members").fetch_one(db);
    Ok(within(DAY, query).await??) //~ excessive-timeout
}
