//! Fault: the insert may have gone through when its reply is lost, and the next attempt adds a second row.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::{sleep, timeout};

const SAVE: &str = "INSERT INTO quotes (symbol, price) VALUES ($1, $2)";

pub async fn save(db: &PgPool, symbol: &str, price: i64) -> anyhow::Result<()> {
    for _ in 0..5 {
        let write = sqlx::query(SAVE).bind(symbol).bind(price).execute(db); //~ non-idempotent-retry
        match timeout(Duration::from_secs(60), write).await {
            Ok(outcome) => return Ok(outcome.map(drop)?),
            Err(_) => sleep(Duration::from_secs(30)).await,
        }
    }
    anyhow::bail!("{symbol} may not have been saved")
}
