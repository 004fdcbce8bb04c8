//! Each pool runs a constant on every new connection. Only the first constant limits statements.

use sqlx::Executor;
use sqlx::postgres::PgPoolOptions;

const LIMIT_STATEMENTS: &str = "SET statement_timeout = '10s'";
const USE_UTC: &str = "SET TIME ZONE 'UTC'";

pub async fn expire_carts(url: &str) -> sqlx::Result<()> {
    let options = PgPoolOptions::new().after_connect(|connection, _| {
        Box::pin(async move { connection.execute(LIMIT_STATEMENTS).await.map(drop) })
    });
    let pool = options.connect_lazy(url)?;
    sqlx::query("DELETE FROM carts").execute(&pool).await?;
    Ok(())
}

pub async fn expire_sessions(url: &str) -> sqlx::Result<()> {
    let options = PgPoolOptions::new()
        .after_connect(|connection, _| Box::pin(async move { connection.execute(USE_UTC).await.map(drop) }));
    let pool = options.connect_lazy(url)?;
    sqlx::query("DELETE FROM sessions").execute(&pool).await?; //~ missing-deadline
    Ok(())
}
