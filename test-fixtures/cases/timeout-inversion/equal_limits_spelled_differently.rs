//! Fault: two minutes inside 120 000 ms is a tie, and the outer timer started first.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

const JOB: Duration = Duration::from_millis(120_000);
const QUERY: Duration = Duration::from_mins(2);

async fn rebuild(db: &PgPool) -> anyhow::Result<()> {
    let refresh = sqlx::query("REFRESH MATERIALIZED VIEW search").execute(db);
    timeout(QUERY, refresh).await??; //~ timeout-inversion
    Ok(())
}

pub async fn nightly(db: &PgPool) -> anyhow::Result<()> {
    timeout(JOB, rebuild(db)).await?
}
