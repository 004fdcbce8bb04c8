//! Fine: one expired write is logged, and the other is put back for later.

use std::time::Duration;

use reqwest::Client;
use sqlx::PgPool;
use tokio::time::timeout;

pub async fn touch(db: &PgPool) {
    let update = sqlx::query("UPDATE leases SET seen = now()").execute(db);
    if timeout(Duration::from_secs(1), update).await.is_err() {
        tracing::warn!("the lease may not have been renewed");
    }
}

pub async fn deliver(http: &Client, url: String, later: &mut Vec<String>) {
    let Ok(Ok(_)) = timeout(Duration::from_secs(3), http.put(&url).send()).await else {
        later.push(url);
        return;
    };
}
