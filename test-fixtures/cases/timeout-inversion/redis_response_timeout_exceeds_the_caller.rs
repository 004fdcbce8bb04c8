//! Fault: the cache may take 5 s to answer a lookup that is abandoned after 250 ms.

use std::time::Duration;

use redis::AsyncCommands;
use redis::aio::MultiplexedConnection;
use tokio::time::timeout;

pub struct Cache {
    link: MultiplexedConnection,
}

impl Cache {
    pub async fn open(client: &redis::Client) -> redis::RedisResult<Self> {
        let config = redis::AsyncConnectionConfig::new().set_response_timeout(Some(Duration::from_secs(5))); //~ timeout-inversion
        Ok(Self { link: client.get_multiplexed_async_connection_with_config(&config).await? })
    }

    pub async fn lookup(&mut self, key: &str) -> anyhow::Result<Option<String>> {
        Ok(timeout(Duration::from_millis(250), self.link.get(key)).await??)
    }
}
