//! Fault: the token handed down is a child, but of a root made here rather than of the caller's.

use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

async fn warm(url: String, stop: CancellationToken) {
    stop.run_until_cancelled(reqwest::get(url)).await;
}

pub async fn warm_all(urls: Vec<String>, _shutdown: &CancellationToken) {
    let batch = CancellationToken::new(); //~ fresh-root-context
    let mut tasks = JoinSet::new();
    for url in urls {
        tasks.spawn(warm(url, batch.child_token()));
    }
    tasks.join_all().await;
}
