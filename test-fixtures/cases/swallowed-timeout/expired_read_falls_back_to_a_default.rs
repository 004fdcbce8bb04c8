//! Fine: what expires in silence is a read, and nothing is lost by it.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::timeout;

async fn suggestions(db: &PgPool) -> Vec<String> {
    let query = sqlx::query_scalar("SELECT title FROM books ORDER BY sold DESC LIMIT 3");
    query.fetch_all(db).await.unwrap_or_default()
}

pub async fn sidebar(db: &PgPool) -> String {
    let titles = timeout(Duration::from_millis(200), suggestions(db)).await.unwrap_or_default();
    titles.join(", ")
}
