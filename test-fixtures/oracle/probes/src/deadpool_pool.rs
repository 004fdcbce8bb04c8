use std::time::Duration;

use anyhow::Result;
use deadpool_postgres::{Config, Manager, Pool, Runtime};
use tokio_postgres::NoTls;

const LIMIT: Option<Duration> = Some(Duration::from_secs(2));

fn limited_pool(url: &str) -> Result<Pool> {
    let builder = Pool::builder(Manager::new(url.parse()?, NoTls)).runtime(Runtime::Tokio1);
    Ok(builder.wait_timeout(LIMIT).create_timeout(LIMIT).recycle_timeout(LIMIT).build()?)
}

pub async fn deadpool_default_checkout(url: &str) -> Result<bool> {
    let config = Config { url: Some(url.to_owned()), ..Config::default() };
    let pool = config.create_pool(Some(Runtime::Tokio1), NoTls)?;
    Ok(pool.get().await?.is_closed())
}

pub async fn deadpool_wait_timeout(url: &str) -> Result<bool> {
    let manager = Manager::new(url.parse()?, NoTls);
    let pool = Pool::builder(manager).max_size(4).wait_timeout(LIMIT).runtime(Runtime::Tokio1).build()?;
    Ok(pool.get().await?.is_closed())
}

pub async fn deadpool_limited_checkout(url: &str) -> Result<bool> {
    Ok(limited_pool(url)?.get().await?.is_closed())
}

pub async fn deadpool_limited_checkout_then_query(url: &str) -> Result<i64> {
    let pool = limited_pool(url)?;
    let client = pool.get().await?;
    let count = client.prepare_cached("SELECT count(*) FROM orders").await?;
    Ok(client.query_one(&count, &[]).await?.get(0))
}

pub async fn deadpool_timed_checkout_and_query(url: &str) -> Result<i64> {
    let pool = Pool::builder(Manager::new(url.parse()?, NoTls)).build()?;
    tokio::time::timeout(Duration::from_secs(2), count_orders(&pool)).await?
}

async fn count_orders(pool: &Pool) -> Result<i64> {
    Ok(pool.get().await?.query_one("SELECT count(*) FROM orders", &[]).await?.get(0))
}
