//! Fault: the whole outcome of the timed write is discarded, and the batch is counted as stored.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

async fn store(db: &PgPool, prices: &[i64]) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO ticks SELECT unnest($1::bigint[])").bind(prices);
    insert.execute(db).await.map(drop)
}

pub async fn store_all(db: &PgPool, batches: &[Vec<i64>]) -> usize {
    let mut stored = 0;
    for batch in batches {
        let _ = timeout(Duration::from_secs(60), store(db, batch)).await; //~ swallowed-timeout
        stored += batch.len();
    }
    stored
}
