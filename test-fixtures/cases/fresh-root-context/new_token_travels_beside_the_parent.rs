//! Fine: the new token is a second signal, and the callee listens to the parent as well.

use tokio_util::sync::CancellationToken;

async fn read(url: &str, shutdown: &CancellationToken, found: &CancellationToken) -> Option<u16> {
    let response = tokio::select! {
        response = reqwest::get(url) => response.ok()?,
        () = shutdown.cancelled() => return None,
        () = found.cancelled() => return None,
    };
    found.cancel();
    Some(response.status().as_u16())
}
pub async fn either(near: &str, far: &str, shutdown: &CancellationToken) -> Option<u16> {
    let found = CancellationToken::new();
    let (near, far) = tokio::join!(read(near, shutdown, &found), read(far, shutdown, &found));
    near.or(far)
}
