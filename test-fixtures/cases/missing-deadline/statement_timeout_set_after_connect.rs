//! Fine: every new connection of the pool is given a statement timeout before it is used.

use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;

fn pool(url: &str) -> sqlx::Result<PgPool> {
    PgPoolOptions::new()
        .after_connect(|conn, _| {
            Box::pin(async move {
                sqlx::query("SET statement_timeout = 2500").execute(conn).await?;
                Ok(())
            })
        })
        .connect_lazy(url)
}

pub async fn entries(url: &str) -> sqlx::Result<i64> {
    let db = pool(url)?;
    sqlx::query_scalar("SELECT count(*) FROM entries").fetch_one(&db).await
}
