//! Fine: `RetryIf` is given a condition that lets only transient errors through.

use sqlx::PgPool;
use tokio_retry::RetryIf;
use tokio_retry::strategy::FixedInterval;

fn is_transient(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut)
}

pub async fn close_tills(db: &PgPool) -> sqlx::Result<u64> {
    let update = || sqlx::query("UPDATE tills SET open = false").execute(db);
    let done = RetryIf::start(FixedInterval::from_millis(200).take(3), update, is_transient).await?;
    Ok(done.rows_affected())
}
