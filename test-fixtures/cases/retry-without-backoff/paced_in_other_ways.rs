//! Fine: only the last failure skips the pause, and a pool fails only after it has waited.

use std::time::Duration;

use sqlx::PgPool;

pub async fn all_but_the_last(url: &str, most: u32) -> bool {
    let mut tried = 0;
    while tried < most {
        tried += 1;
        if reqwest::get(url).await.is_ok() {
            return true;
        }
        if tried < most {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
    false
}

pub async fn has_connection(db: &PgPool) -> bool {
    for _ in 0..3 {
        if db.acquire().await.is_ok() {
            return true;
        }
    }
    false
}
