//! Fine: the sleep is made once before the loop, so the ticks do not put it off.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub async fn export(url: &str) -> anyhow::Result<u16> {
    let mut request = std::pin::pin!(Client::new().post(url).send());
    let late = sleep(Duration::from_secs(30));
    tokio::pin!(late);
    let mut ticks = tokio::time::interval(Duration::from_secs(1));
    loop {
        tokio::select! {
            reply = &mut request => return Ok(reply?.status().as_u16()),
            _ = ticks.tick() => tracing::info!("still exporting"),
            () = &mut late => anyhow::bail!("export is late"),
        }
    }
}
