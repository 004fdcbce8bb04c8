//! Fault: the timer arm is empty, so a lost write looks like success.
use redis::AsyncCommands;
use std::time::Duration;

pub struct Revocations {
    conn: redis::aio::MultiplexedConnection,
    limit: Duration,
}

impl Revocations {
    pub fn new(conn: redis::aio::MultiplexedConnection) -> Self {
        Self { conn, limit: Duration::from_millis(300) }
    }

    pub async fn revoke(&mut self, token: &str) -> redis::RedisResult<()> {
        let write = self.conn.set::<_, _, ()>(format!("revoked:{token}"), 1);
        tokio::select! { //~ swallowed-timeout
            outcome = write => outcome?,
            _ = tokio::time::sleep(self.limit) => {}
        }
        Ok(())
    }
}
