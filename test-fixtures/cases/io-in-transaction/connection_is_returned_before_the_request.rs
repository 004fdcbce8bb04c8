//! Fine: one connection ends with its block and the other is dropped by hand, each before the request.

use deadpool_postgres::Pool;
use reqwest::Client;

pub async fn check(pool: &Pool, http: &Client) -> anyhow::Result<bool> {
    let url: String = {
        let conn = pool.get().await?;
        conn.query_one("SELECT url FROM feeds LIMIT 1", &[]).await?.get(0)
    };
    Ok(http.head(url).send().await.is_ok())
}

pub async fn notify(pool: &Pool, http: &Client) -> anyhow::Result<bool> {
    let conn = pool.get().await?;
    let url: String = conn.query_one("SELECT url FROM hooks LIMIT 1", &[]).await?.get(0);
    drop(conn);
    Ok(http.post(url).send().await.is_ok())
}
