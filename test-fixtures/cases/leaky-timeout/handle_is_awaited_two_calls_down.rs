//! Fault: the timed future spawns a task and awaits it, so expiry drops only the handle.

use std::time::Duration;

use sqlx::PgPool;
use tokio::task::JoinHandle;
use tokio::time::timeout;

struct Indexer {
    db: PgPool,
}

impl Indexer {
    fn start(&self) -> JoinHandle<sqlx::Result<u64>> {
        let db = self.db.clone();
        tokio::spawn(async move { Ok(sqlx::query("CALL reindex()").execute(&db).await?.rows_affected()) })
    }

    async fn run(&self) -> anyhow::Result<u64> {
        Ok(self.start().await??)
    }
}

pub async fn reindex(db: PgPool) -> anyhow::Result<u64> {
    let indexer = Indexer { db };
    timeout(Duration::from_secs(30), indexer.run()).await? //~ leaky-timeout
}
