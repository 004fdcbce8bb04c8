//! The first function gives `true` only for a write that went through. The second gives it whatever happens.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

pub async fn record(db: &PgPool, seat: i64) -> bool {
    let insert = sqlx::query("INSERT INTO bookings (seat) VALUES ($1)").bind(seat).execute(db);
    matches!(timeout(Duration::from_secs(2), insert).await, Ok(Ok(_)))
}

pub async fn record_blindly(db: &PgPool, seat: i64) -> bool {
    let insert = sqlx::query("INSERT INTO bookings (seat) VALUES ($1)").bind(seat).execute(db);
    let _ = timeout(Duration::from_secs(2), insert).await; //~ swallowed-timeout
    true
}
