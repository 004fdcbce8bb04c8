//! The repository: orders, kept in PostgreSQL.

use std::time::Duration;

use sqlx::PgPool;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use tokio::time::timeout;

const QUERY_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Orders {
    pool: PgPool,
}

impl Orders {
    pub fn open(url: &str) -> sqlx::Result<Self> {
        // Dropping a query does not stop it on the server, so the server gets a limit of its own.
        // That limit and the wait for a connection together fit inside `QUERY_TIMEOUT`.
        let options = url.parse::<PgConnectOptions>()?.options([("statement_timeout", "2s")]);
        let pool = PgPoolOptions::new().acquire_timeout(Duration::from_millis(500));
        Ok(Self { pool: pool.connect_lazy_with(options) })
    }

    pub(crate) async fn insert(&self, cart: i64) -> anyhow::Result<i64> {
        let query = sqlx::query_scalar("INSERT INTO orders (cart) VALUES ($1) RETURNING id").bind(cart);
        Ok(timeout(QUERY_TIMEOUT, query.fetch_one(&self.pool)).await??)
    }
}
