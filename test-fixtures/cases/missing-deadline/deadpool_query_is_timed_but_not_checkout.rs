//! Fault: the query has a timeout, but a default pool waits for a free connection for ever.

use std::time::Duration;

use deadpool_postgres::{Manager, Pool};
use tokio::time::timeout;
use tokio_postgres::NoTls;

pub struct Shelves {
    pool: Pool,
}

impl Shelves {
    pub fn open(config: tokio_postgres::Config) -> anyhow::Result<Self> {
        Ok(Self { pool: Pool::builder(Manager::new(config, NoTls)).max_size(4).build()? })
    }

    pub async fn count(&self) -> anyhow::Result<i64> {
        let conn = self.pool.get().await?; //~ missing-deadline
        let query = conn.query_one("SELECT count(*) FROM items", &[]);
        Ok(timeout(Duration::from_secs(2), query).await??.get(0))
    }
}
