//! Fine: only one branch runs, and a request shares its 4 s with its body, so 4 s of the 6 s are needed.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn avatar(http: &Client, base: &str, large: bool) -> reqwest::Result<Vec<u8>> {
    let response = if large {
        http.get(format!("{base}/large")).send().await?
    } else {
        http.get(format!("{base}/small")).send().await?
    };
    Ok(response.bytes().await?.to_vec())
}

pub async fn picture(base: &str, large: bool) -> anyhow::Result<Vec<u8>> {
    let http = Client::builder().timeout(Duration::from_secs(4)).build()?;
    Ok(timeout(Duration::from_secs(6), avatar(&http, base, large)).await??)
}
