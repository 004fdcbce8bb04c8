//! The first join is named as the end of a shutdown. The second is an ordinary timeout.

//- src/lib.rs
use std::time::Duration;

const SHUTDOWN_LIMIT: Duration = Duration::from_secs(5);
const FLUSH_LIMIT: Duration = Duration::from_secs(5);

pub async fn close(journal: journal::File) {
    let task = tokio::task::spawn_blocking(move || journal.sync());
    let _ = tokio::time::timeout(SHUTDOWN_LIMIT, task).await;
}

pub async fn flush(journal: journal::File) {
    let task = tokio::task::spawn_blocking(move || journal.sync());
    let _ = tokio::time::timeout(FLUSH_LIMIT, task).await; //~ leaky-timeout
}
