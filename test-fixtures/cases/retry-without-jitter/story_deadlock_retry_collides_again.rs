//! Fault: the pause doubles, but by the same amount for both sides of a deadlock.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::sleep;

fn wait_for(attempt: u32) -> Duration {
    Duration::from_millis(20) * 2u32.pow(attempt)
}

#[rustfmt::skip]
pub async fn close_tills(db: &PgPool) -> anyhow::Result<()> {
    for attempt in 0..3 { //~ retry-without-jitter
        if sqlx::query("UPDATE tills SET open = false").execute(db).await.is_ok() {
            return Ok(());
        }
        sleep(wait_for(attempt)).await;
    }
    anyhow::bail!("the tills are still open")
}
