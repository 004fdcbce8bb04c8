//! A comment that leaves the task running on purpose makes it a note. One that forbids it does not.

//- src/lib.rs
use std::time::Duration;

use tokio::time::timeout;

pub async fn warm(url: String) {
    let task = tokio::spawn(reqwest::get(url));
    // A slow request is left to finish, since it still fills the cache.
    let _ = timeout(Duration::from_secs(2), task).await; //~ leaky-timeout note
}

/// Waits briefly for the ping. After that it keeps running in the background.
pub async fn ping(url: String) {
    let task = tokio::spawn(reqwest::get(url));
    let _ = timeout(Duration::from_secs(2), task).await; //~ leaky-timeout note
}

pub async fn probe(url: String) {
    let task = tokio::spawn(reqwest::get(url));
    // A slow request must not be left running.
    let _ = timeout(Duration::from_secs(2), task).await; //~ leaky-timeout error
}
