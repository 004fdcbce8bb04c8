//! Fault: `main` gives up on the task and then serves, so the process does not end with the timeout.

use std::time::Duration;

use tokio::net::TcpListener;
use tokio::time::timeout;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let warm_up = tokio::spawn(reqwest::get(std::env::var("CACHE_URL")?));
    let outcome = timeout(Duration::from_secs(3), warm_up).await; //~ leaky-timeout
    if outcome.is_err() {
        tracing::warn!("starting with a cold cache");
    }
    axum::serve(TcpListener::bind("127.0.0.1:8080").await?, axum::Router::new()).await?;
    Ok(())
}
