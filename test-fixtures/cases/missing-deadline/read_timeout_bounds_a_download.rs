//! Fine: the client has no total limit, but its read timeout ends any silence.

use std::time::Duration;

use reqwest::Client;
use tokio::io::AsyncWriteExt;

pub async fn download(url: &str, target: &std::path::Path) -> anyhow::Result<()> {
    let http = Client::builder().read_timeout(Duration::from_secs(20)).build()?;
    let mut response = http.get(url).send().await?.error_for_status()?;
    let mut file = tokio::fs::File::create(target).await?;
    while let Some(chunk) = response.chunk().await? {
        file.write_all(&chunk).await?;
    }
    Ok(file.flush().await?)
}
