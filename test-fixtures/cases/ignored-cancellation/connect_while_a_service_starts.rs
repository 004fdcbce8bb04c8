//! The constructor takes the token to keep it, and connects before anything serves.

use sqlx::{Connection, PgConnection};
use tokio_util::sync::CancellationToken;

async fn open(url: &str, stop: CancellationToken) -> sqlx::Result<(PgConnection, CancellationToken)> {
    Ok((PgConnection::connect(url).await?, stop)) //~ ignored-cancellation note
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let _store = open(&std::env::var("DATABASE_URL")?, CancellationToken::new()).await?;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:7000").await?;
    Ok(axum::serve(listener, axum::Router::new()).await?)
}
