//! Fine: a helper puts read and write timeouts on the connection through `&mut`.

use std::time::Duration;

use redis::{Commands, Connection, RedisResult};

const LIMIT: Duration = Duration::from_secs(1);

fn tighten(link: &mut Connection) -> RedisResult<()> {
    link.set_read_timeout(Some(LIMIT))?;
    link.set_write_timeout(Some(LIMIT))
}

pub fn motto(url: &str) -> RedisResult<String> {
    let mut link = redis::Client::open(url)?.get_connection_with_timeout(LIMIT)?;
    tighten(&mut link)?;
    link.get("motto")
}
