//! A probe's 2 s is shorter than the shared limits. A request can be given a limit of its own, and a checkout cannot.

use std::time::Duration;

use sqlx::postgres::PgPoolOptions;
use tokio::time::timeout;

const PROBE: Duration = Duration::from_secs(2);

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::var("URL")?;
    let http = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?; //~ timeout-inversion warning
    let db = PgPoolOptions::new().acquire_timeout(Duration::from_secs(10)).connect_lazy(&url)?; //~ timeout-inversion note
    timeout(PROBE, http.get(&url).send()).await??;
    timeout(PROBE, db.acquire()).await??;
    http.post(&url).send().await?;
    db.acquire().await?;
    Ok(())
}
