//! Fine: each round asks a different mirror, so no call is repeated.

use reqwest::Client;

pub async fn package(http: &Client, mirrors: &[String], name: &str) -> anyhow::Result<Vec<u8>> {
    for mirror in mirrors {
        let url = format!("{mirror}/{name}");
        let outcome = http.get(url).send().await;
        match outcome {
            Ok(response) => return Ok(response.bytes().await?.to_vec()),
            Err(error) => tracing::warn!(%error, mirror, "mirror skipped"),
        }
    }
    anyhow::bail!("no mirror has {name}")
}
