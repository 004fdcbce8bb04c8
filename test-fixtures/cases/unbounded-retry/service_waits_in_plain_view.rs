//! A service that logs and pauses until its database is up chose to wait. The same loop under a request did not.

use std::time::Duration;

use axum::Router;
use axum::routing::get;
use sqlx::PgPool;

async fn connect(url: &str) -> PgPool {
    loop { //~ unbounded-retry note
        match PgPool::connect(url).await {
            Ok(pool) => return pool,
            Err(error) => tracing::warn!(%error, "the database is not up yet"),
        }
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}

async fn rate() -> String {
    loop { //~ unbounded-retry warning
        match reqwest::get("http://127.0.0.1:7100/rate").await {
            Ok(response) => return response.status().to_string(),
            Err(error) => tracing::warn!(%error, "no rate"),
        }
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let db = connect(&std::env::var("DATABASE_URL")?).await;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:7000").await?;
    Ok(axum::serve(listener, Router::new().route("/", get(rate)).with_state(db)).await?)
}
