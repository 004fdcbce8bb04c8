//! Fault: the timeout only triggers a warning, and then the same request is awaited with no limit.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const SLOW: Duration = Duration::from_secs(2);

pub async fn verify(url: &str) -> reqwest::Result<bool> {
    let mut request = Box::pin(Client::new().get(url).send()); //~ missing-deadline
    let reply = match timeout(SLOW, &mut request).await {
        Ok(reply) => reply,
        Err(_) => {
            tracing::warn!(url, "slow request");
            request.await
        }
    };
    Ok(reply?.status().is_success())
}
