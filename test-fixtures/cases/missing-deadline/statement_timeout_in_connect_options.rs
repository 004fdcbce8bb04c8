//! Fine: checkout has sqlx's 30 s default, and the server ends any statement after 3 s.

use sqlx::PgPool;
use sqlx::postgres::PgConnectOptions;

pub struct Ledger {
    db: PgPool,
}

impl Ledger {
    pub async fn open(url: &str) -> sqlx::Result<Self> {
        let options = url.parse::<PgConnectOptions>()?.options([("statement_timeout", "3s")]);
        Ok(Self { db: PgPool::connect_with(options).await? })
    }

    pub async fn entries(&self) -> sqlx::Result<i64> {
        sqlx::query_scalar("SELECT count(*) FROM entries").fetch_one(&self.db).await
    }
}
