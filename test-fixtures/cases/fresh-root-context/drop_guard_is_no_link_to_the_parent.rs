//! Fault: the new token is cancelled when this function ends, but not when the caller's is.

use tokio_util::sync::CancellationToken;

async fn read(url: &str, stop: CancellationToken) -> Option<String> {
    let exchange = async { reqwest::get(url).await?.text().await };
    stop.run_until_cancelled(exchange).await?.ok()
}

pub async fn article(url: &str, request: &CancellationToken) -> Option<String> {
    if request.is_cancelled() {
        return None;
    }
    let scope = CancellationToken::new(); //~ fresh-root-context
    let _guard = scope.clone().drop_guard();
    read(url, scope).await
}
