//! Fine: connecting and `LISTEN` are limited, and waiting for notifications is the point of the program.

use std::time::Duration;

use sqlx::postgres::PgListener;
use tokio::time::timeout;

async fn subscribe(url: &str) -> sqlx::Result<PgListener> {
    let mut listener = PgListener::connect(url).await?;
    listener.listen("orders").await?;
    Ok(listener)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::var("DATABASE_URL")?;
    let mut listener = timeout(Duration::from_secs(5), subscribe(&url)).await??;
    loop {
        println!("{}", listener.recv().await?.payload());
    }
}
