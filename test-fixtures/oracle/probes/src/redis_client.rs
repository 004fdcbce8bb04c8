use std::time::Duration;

use anyhow::Result;
use redis::{AsyncCommands, AsyncConnectionConfig, Client, Commands};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn redis_async_default(url: &str) -> Result<usize> {
    let mut connection = Client::open(url)?.get_multiplexed_async_connection().await?;
    Ok(connection.llen("orders").await?)
}

pub async fn redis_0_32_async_default(url: &str) -> Result<usize> {
    let mut connection = redis_old::Client::open(url)?.get_multiplexed_async_connection().await?;
    Ok(redis_old::cmd("LLEN").arg("orders").query_async(&mut connection).await?)
}

pub async fn redis_async_response_timeout_none(url: &str) -> Result<usize> {
    let config = AsyncConnectionConfig::new().set_response_timeout(None);
    let mut connection = Client::open(url)?.get_multiplexed_async_connection_with_config(&config).await?;
    Ok(redis::cmd("LLEN").arg("orders").query_async(&mut connection).await?)
}

pub async fn redis_subscribe(url: &str) -> Result<()> {
    let mut subscriber = Client::open(url)?.get_async_pubsub().await?;
    Ok(subscriber.subscribe("orders").await?)
}

pub fn redis_sync_connect_timeout(url: &str) -> Result<usize> {
    let mut connection = Client::open(url)?.get_connection_with_timeout(LIMIT)?;
    Ok(connection.llen("orders")?)
}

pub fn redis_sync_socket_timeouts(url: &str) -> Result<usize> {
    let mut connection = Client::open(url)?.get_connection()?;
    connection.set_read_timeout(Some(LIMIT))?;
    connection.set_write_timeout(Some(LIMIT))?;
    Ok(connection.llen("orders")?)
}

pub fn redis_sync_connect_and_socket_timeouts(url: &str) -> Result<usize> {
    let mut connection = Client::open(url)?.get_connection_with_timeout(LIMIT)?;
    connection.set_read_timeout(Some(LIMIT))?;
    connection.set_write_timeout(Some(LIMIT))?;
    Ok(connection.llen("orders")?)
}
