//! Fault: a statement timeout of zero means none, so the stream of rows has no limit.

use std::time::Duration;

use futures::TryStreamExt;
use sqlx::PgPool;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};

fn pool(url: &str) -> sqlx::Result<PgPool> {
    let options = url.parse::<PgConnectOptions>()?.options([("statement_timeout", "0")]);
    Ok(PgPoolOptions::new().acquire_timeout(Duration::from_secs(2)).connect_lazy_with(options))
}

pub async fn total(url: &str) -> sqlx::Result<i64> {
    let db = pool(url)?;
    let mut rows = sqlx::query_scalar::<_, i64>("SELECT cents FROM entries").fetch(&db); //~ missing-deadline
    let mut total = 0;
    while let Some(cents) = rows.try_next().await? {
        total += cents;
    }
    Ok(total)
}
