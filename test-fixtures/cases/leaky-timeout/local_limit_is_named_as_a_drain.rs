//! The first limit is named as the end of a shutdown. The second is an ordinary timeout.

//- src/lib.rs
use std::time::Duration;

pub async fn close(journal: journal::File) {
    let drain_limit = Duration::from_secs(5);
    let task = tokio::task::spawn_blocking(move || journal.sync());
    let _ = tokio::time::timeout(drain_limit, task).await;
}

pub async fn flush(journal: journal::File) {
    let flush_limit = Duration::from_secs(5);
    let task = tokio::task::spawn_blocking(move || journal.sync());
    let _ = tokio::time::timeout(flush_limit, task).await; //~ leaky-timeout
}
