//! A `break` drops a transaction of the block that it leaves, but not one from outside it.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::sleep;

const PAUSE: Duration = Duration::from_secs(5);

pub async fn work_off(pool: &PgPool, is_empty: fn() -> bool) -> sqlx::Result<()> {
    loop {
        let transaction = pool.begin().await?;
        if is_empty() {
            break;
        }
        transaction.commit().await?;
    }
    sleep(PAUSE).await;
    Ok(())
}

pub async fn serve(pool: &PgPool, is_empty: fn() -> bool) -> sqlx::Result<()> {
    loop {
        'job: {
            let transaction = pool.begin().await?;
            if is_empty() {
                break 'job;
            }
            transaction.commit().await?;
        }
        sleep(PAUSE).await;
    }
}

pub async fn work_off_at_once(pool: &PgPool, is_empty: fn() -> bool) -> sqlx::Result<()> {
    let mut transaction = pool.begin().await?;
    loop {
        if is_empty() {
            break;
        }
        sqlx::query("CALL run_next_job()").execute(&mut *transaction).await?;
    }
    sleep(PAUSE).await; //~ io-in-transaction
    transaction.commit().await
}
