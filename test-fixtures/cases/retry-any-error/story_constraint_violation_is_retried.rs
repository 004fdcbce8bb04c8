//! Fault: a duplicate key fails the same way each time, and is retried like a deadlock.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::sleep;

#[rustfmt::skip]
pub async fn enrol(db: &PgPool, email: &str) -> sqlx::Result<()> {
    let mut attempt = 0;
    loop { //~ retry-any-error
        attempt += 1;
        let insert = sqlx::query("INSERT INTO members (email) VALUES ($1)").bind(email);
        match insert.execute(db).await {
            Ok(_) => return Ok(()),
            Err(error) if attempt == 3 => return Err(error),
            Err(_) => sleep(Duration::from_millis(50 << attempt)).await,
        }
    }
}
