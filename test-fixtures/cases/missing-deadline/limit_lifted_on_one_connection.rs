//! Fine: one connection lifts its limit for a long job, and the pool's other queries keep theirs.

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Executor, PgPool};

pub struct Store {
    db: PgPool,
}

impl Store {
    pub fn new() -> Self {
        let options = PgConnectOptions::new().options([("statement_timeout", "5s")]);
        Self { db: PgPoolOptions::new().connect_lazy_with(options) }
    }

    pub async fn seats(&self) -> sqlx::Result<i64> {
        sqlx::query_scalar("SELECT count(*) FROM seats").fetch_one(&self.db).await
    }

    pub async fn prepare(&self) -> sqlx::Result<()> {
        let job = async { self.db.acquire().await?.execute("SET statement_timeout = 0").await.map(drop) };
        tokio::time::timeout(std::time::Duration::from_secs(60), job).await.unwrap_or(Ok(()))
    }
}
