//! Fault: the audit request is spawned from inside the timeout, and so escapes it.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

#[rustfmt::skip]
async fn audit(http: Client, url: String) {
    if let Err(error) = http.post(url).send().await { //~ missing-deadline
        tracing::warn!(%error, "audit entry lost");
    }
}

async fn rename(http: &Client, base: &str) -> reqwest::Result<()> {
    http.put(format!("{base}/name")).send().await?.error_for_status()?;
    tokio::spawn(audit(http.clone(), format!("{base}/audit")));
    Ok(())
}

pub async fn handle(base: &str) -> anyhow::Result<()> {
    Ok(timeout(Duration::from_secs(4), rename(&Client::new(), base)).await??)
}
