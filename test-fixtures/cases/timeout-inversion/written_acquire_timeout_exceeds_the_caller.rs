//! Fault: the pool is told to wait 20 s for a connection, under a query that is given 2 s.

use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use tokio::time::timeout;

pub struct Roster {
    db: PgPool,
}

impl Roster {
    pub fn open(url: &str) -> sqlx::Result<Self> {
        let options = PgPoolOptions::new().acquire_timeout(Duration::from_secs(20)); //~ timeout-inversion
        Ok(Self { db: options.connect_lazy(url)? })
    }

    pub async fn size(&self) -> anyhow::Result<i64> {
        let query = sqlx::query_scalar("SELECT count(*) FROM players").fetch_one(&self.db);
        Ok(timeout(Duration::from_secs(2), query).await??)
    }
}
