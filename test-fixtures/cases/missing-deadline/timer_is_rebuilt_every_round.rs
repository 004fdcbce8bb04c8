//! Fault: every tick starts the 30 s sleep afresh, so it never fires and the request is never dropped.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub async fn export(url: &str) -> anyhow::Result<u16> {
    let request = Client::new().post(url).send(); //~ missing-deadline
    tokio::pin!(request);
    let mut ticks = tokio::time::interval(Duration::from_secs(1));
    loop {
        tokio::select! {
            reply = &mut request => return Ok(reply?.status().as_u16()),
            _ = ticks.tick() => tracing::info!("still exporting"),
            () = sleep(Duration::from_secs(30)) => anyhow::bail!("export is late"),
        }
    }
}
