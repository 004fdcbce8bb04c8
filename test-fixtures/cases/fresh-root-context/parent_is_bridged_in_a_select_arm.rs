//! Fine: the arm that sees the parent fire cancels the new token.

use tokio_util::sync::CancellationToken;

async fn read(url: String, stop: CancellationToken) -> Option<u16> {
    let response = stop.run_until_cancelled(reqwest::get(url)).await?.ok()?;
    Some(response.status().as_u16())
}

pub async fn status(url: String, parent: &CancellationToken) -> Option<u16> {
    let local = CancellationToken::new();
    let mut task = tokio::spawn(read(url, local.clone()));
    tokio::select! {
        joined = &mut task => joined.ok()?,
        () = parent.cancelled() => {
            local.cancel();
            task.await.ok()?
        }
    }
}
