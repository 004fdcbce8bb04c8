use std::time::Duration;

use anyhow::Result;
use tokio::time::timeout;
use tokio_postgres::{Config, NoTls};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn postgres_connect_timeout(url: &str) -> Result<bool> {
    let mut config: Config = url.parse()?;
    let (client, _connection) = config.connect_timeout(LIMIT).connect(NoTls).await?;
    Ok(client.is_closed())
}

pub async fn postgres_timed_connect_then_query(url: &str) -> Result<i64> {
    let (client, connection) = timeout(LIMIT, tokio_postgres::connect(url, NoTls)).await??;
    tokio::spawn(connection);
    Ok(client.query_one("SELECT count(*) FROM orders", &[]).await?.get(0))
}

pub async fn postgres_statement_timeout(url: &str) -> Result<usize> {
    let mut config: Config = url.parse()?;
    config.options("-c statement_timeout=2000");
    let (client, connection) = timeout(LIMIT, config.connect(NoTls)).await??;
    tokio::spawn(connection);
    Ok(client.query("SELECT id FROM orders", &[]).await?.len())
}

pub async fn postgres_timed_query(url: &str) -> Result<u64> {
    let (client, connection) = timeout(LIMIT, tokio_postgres::connect(url, NoTls)).await??;
    tokio::spawn(connection);
    Ok(timeout(LIMIT, client.execute("DELETE FROM orders WHERE id = $1", &[&7])).await??)
}
