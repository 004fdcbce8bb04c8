//! Fault: `get_connection_with_timeout` limits connecting only, and the command has no read timeout.

use std::time::Duration;

pub struct Counters {
    link: redis::Connection,
}

impl Counters {
    pub fn open(url: &str) -> redis::RedisResult<Self> {
        let link = redis::Client::open(url)?.get_connection_with_timeout(Duration::from_secs(1))?;
        Ok(Self { link })
    }

    pub fn bump(&mut self, key: &str) -> redis::RedisResult<i64> {
        redis::cmd("INCR").arg(key).query(&mut self.link) //~ missing-deadline
    }
}
