//! Fault: the default connection answers within 500 ms, but the second one turns that limit off.

use redis::{AsyncCommands, AsyncConnectionConfig, RedisResult};

pub async fn motto(url: &str) -> RedisResult<String> {
    let mut link = redis::Client::open(url)?.get_multiplexed_async_connection().await?;
    link.get("motto").await
}

pub async fn members(url: &str) -> RedisResult<Vec<String>> {
    let config = AsyncConnectionConfig::new().set_response_timeout(None);
    let client = redis::Client::open(url)?;
    let mut link = client.get_multiplexed_async_connection_with_config(&config).await?;
    link.smembers("members").await //~ missing-deadline
}
