use std::time::Duration;

use anyhow::Result;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection, Executor, PgConnection, PgPool};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn sqlx_pool_connect(url: &str) -> Result<u32> {
    Ok(PgPool::connect(url).await?.size())
}

pub async fn sqlx_bare_connect(url: &str) -> Result<Option<u32>> {
    Ok(PgConnection::connect(url).await?.server_version_num())
}

pub async fn sqlx_acquire_timeout(url: &str) -> Result<i64> {
    let pool = PgPoolOptions::new().max_connections(4).acquire_timeout(LIMIT).connect(url).await?;
    Ok(sqlx::query_scalar("SELECT count(*) FROM orders").fetch_one(&pool).await?)
}

pub async fn sqlx_statement_timeout_as_url_key(url: &str) -> Result<i64> {
    let pool = PgPoolOptions::new().connect_lazy(&format!("{url}?statement_timeout=2000"))?;
    Ok(sqlx::query_scalar("SELECT count(*) FROM orders").fetch_one(&pool).await?)
}

pub async fn sqlx_statement_timeout_in_options(url: &str) -> Result<i64> {
    let options = url.parse::<PgConnectOptions>()?.options([("statement_timeout", "2s")]);
    let pool = PgPoolOptions::new().acquire_timeout(LIMIT).connect_with(options).await?;
    Ok(sqlx::query_scalar("SELECT count(*) FROM orders").fetch_one(&pool).await?)
}

pub async fn sqlx_statement_timeout_after_connect(url: &str) -> Result<u64> {
    let pool = PgPoolOptions::new()
        .after_connect(|connection, _| {
            Box::pin(async move {
                connection.execute("SET statement_timeout = 2000").await?;
                Ok(())
            })
        })
        .connect(url)
        .await?;
    let deleted = sqlx::query("DELETE FROM orders WHERE id = $1").bind(7).execute(&pool).await?;
    Ok(deleted.rows_affected())
}

pub async fn sqlx_timed_query(url: &str) -> Result<Option<i32>> {
    let pool = PgPool::connect_lazy(url)?;
    let newest = sqlx::query_scalar("SELECT id FROM orders ORDER BY id DESC").fetch_optional(&pool);
    Ok(tokio::time::timeout(LIMIT, newest).await??)
}
