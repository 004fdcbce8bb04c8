//! Fine: the pool limits borrowing a connection, and a timeout limits the query on it.

use std::time::Duration;

use deadpool_postgres::{Manager, Pool, Runtime, Timeouts};
use tokio::time::timeout;
use tokio_postgres::NoTls;

pub struct Shelves {
    pool: Pool,
}

impl Shelves {
    pub fn open(config: tokio_postgres::Config) -> anyhow::Result<Self> {
        let limit = Some(Duration::from_secs(2));
        let timeouts = Timeouts { wait: limit, create: limit, recycle: limit };
        let builder = Pool::builder(Manager::new(config, NoTls));
        Ok(Self { pool: builder.timeouts(timeouts).runtime(Runtime::Tokio1).build()? })
    }

    pub async fn count(&self) -> anyhow::Result<i64> {
        let conn = self.pool.get().await?;
        let query = conn.query_one("SELECT count(*) FROM items", &[]);
        Ok(timeout(Duration::from_secs(3), query).await??.get(0))
    }
}
