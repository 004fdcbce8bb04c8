//! Fine: sqlx waits 30 s for a connection by default, but no author wrote that number.

use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use tokio::time::timeout;

pub struct Roster {
    db: PgPool,
}

impl Roster {
    pub fn open(url: &str) -> sqlx::Result<Self> {
        Ok(Self { db: PgPoolOptions::new().max_lifetime(Duration::from_secs(1_800)).connect_lazy(url)? })
    }

    pub async fn size(&self) -> anyhow::Result<i64> {
        let query = sqlx::query_scalar("SELECT count(*) FROM players").fetch_one(&self.db);
        Ok(timeout(Duration::from_secs(2), query).await??)
    }
}
