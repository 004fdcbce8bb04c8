//! Fine: a root is made only when the caller has given no token.

use tokio_util::sync::CancellationToken;

async fn read(url: &str, stop: CancellationToken) -> Option<u16> {
    let response = stop.run_until_cancelled(reqwest::get(url)).await?.ok()?;
    Some(response.status().as_u16())
}

pub async fn status(url: &str, parent: Option<&CancellationToken>) -> Option<u16> {
    let stop = match parent {
        Some(parent) => parent.child_token(),
        None => CancellationToken::new(),
    };
    read(url, stop).await
}

pub async fn probe(url: &str, parent: Option<CancellationToken>) -> bool {
    read(url, parent.unwrap_or_else(CancellationToken::new)).await.is_some()
}
