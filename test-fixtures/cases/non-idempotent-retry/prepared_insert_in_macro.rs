//! Fault: a prepared plain INSERT is repeated after its timeout.
use deadpool_postgres::Pool;
use std::time::Duration;

macro_rules! persist {
    ($op:expr) => {{
        let mut left = 3;
        loop {
            match tokio::time::timeout(Duration::from_secs(2), $op).await {
                Ok(done) => break done,
                Err(_) if left > 0 => left -= 1,
                Err(elapsed) => break Err(elapsed.into()),
            }
            tokio::time::sleep(Duration::from_millis(300)).await;
        }
    }};
}

const ADD: &str = r#"
    insert into ledger (account, cents)
    values ($1, $2)
"#;

async fn credit(pool: &Pool, account: i64, cents: i64) -> anyhow::Result<u64> {
    let conn = pool.get().await?;
    let statement = conn.prepare_cached(ADD).await?;
    Ok(conn.execute(&statement, &[&account, &cents]).await?) //~ non-idempotent-retry
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut pg = deadpool_postgres::Config::new();
    pg.url = Some(std::env::var("DATABASE_URL")?);
    let pool = pg.create_pool(Some(deadpool_postgres::Runtime::Tokio1), tokio_postgres::NoTls)?;
    persist!(credit(&pool, 7, 1200))?;
    Ok(())
}
