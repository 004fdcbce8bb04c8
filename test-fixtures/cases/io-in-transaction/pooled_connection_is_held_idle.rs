//! Fault: a connection is borrowed, left idle through an HTTP request, and only then used again.

use reqwest::Client;
use sqlx::PgPool;

const NEXT: &str = "SELECT url FROM feeds ORDER BY checked LIMIT 1";

pub async fn refresh(db: &PgPool, http: &Client) -> anyhow::Result<()> {
    let mut conn = db.acquire().await?;
    let url: String = sqlx::query_scalar(NEXT).fetch_one(&mut *conn).await?;
    let status = http.head(&url).send().await?.status(); //~ io-in-transaction
    let update = sqlx::query("UPDATE feeds SET alive = $1 WHERE url = $2");
    update.bind(status.is_success()).bind(url).execute(&mut *conn).await?;
    Ok(())
}
