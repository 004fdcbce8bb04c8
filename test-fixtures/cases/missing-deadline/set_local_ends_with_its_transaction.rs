//! `SET LOCAL` limits the queries of its own transaction, and none that another method runs on the pool.

use sqlx::PgPool;

pub struct Store {
    db: PgPool,
}

impl Store {
    pub fn open() -> sqlx::Result<Self> {
        Ok(Self { db: PgPool::connect_lazy("postgres://db/app")? })
    }

    pub async fn purge(&self) -> sqlx::Result<()> {
        let mut transaction = self.db.begin().await?; //~ missing-deadline
        sqlx::query("SET LOCAL statement_timeout = 2500").execute(&mut *transaction).await?;
        sqlx::query("DELETE FROM drafts").execute(&mut *transaction).await?;
        transaction.commit().await
    }

    pub async fn count(&self) -> sqlx::Result<i64> {
        sqlx::query_scalar("SELECT count(*) FROM entries").fetch_one(&self.db).await //~ missing-deadline
    }
}
