//! Fault: the pooled connection is still in scope during the pause.
use deadpool_postgres::Pool;
use std::time::Duration;

pub struct Reaper {
    pool: Pool,
    every: Duration,
}

impl Reaper {
    pub fn new(pool: Pool) -> Self {
        Self { pool, every: Duration::from_secs(30) }
    }

    pub async fn run(&self) -> anyhow::Result<()> {
        loop {
            let conn = self.pool.get().await?;
            let gone = conn.execute("DELETE FROM leases WHERE until < now()", &[]).await?;
            if gone > 0 {
                tracing::info!(gone, "leases reaped");
            }
            tokio::time::sleep(self.every).await; //~ io-in-transaction
        }
    }
}
