//! Fault: the transaction is capped at three attempts, but each follows the last at once.

use sqlx::PgPool;

async fn close_day(db: &PgPool) -> sqlx::Result<()> {
    let mut tx = db.begin().await?;
    sqlx::query("UPDATE tills SET open = false").execute(&mut *tx).await?;
    tx.commit().await
}

#[rustfmt::skip]
pub async fn end_of_day(db: &PgPool) -> anyhow::Result<()> {
    for attempt in 1..=3 { //~ retry-without-backoff
        match close_day(db).await {
            Ok(()) => return Ok(()),
            Err(error) => tracing::warn!(%error, attempt, "could not close the day"),
        }
    }
    anyhow::bail!("the tills are still open")
}
