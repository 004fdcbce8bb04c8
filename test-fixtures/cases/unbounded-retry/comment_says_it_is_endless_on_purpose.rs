//! A comment that declares an endless retry makes it a note. One that doubts it, or a broken cap, does not.

//- src/main.rs
use std::time::Duration;

use tokio::time::sleep;

async fn join(url: &str) {
    // The node is useless outside the cluster, so keep trying forever.
    while reqwest::get(url).await.is_err() { //~ unbounded-retry note
        sleep(Duration::from_secs(1)).await;
    }
}

/// Asks for the licence until it succeeds.
async fn licence(url: &str) {
    let pause = Duration::from_secs(1);
    while reqwest::get(url).await.is_err() { //~ unbounded-retry note
        sleep(pause).await;
    }
}

async fn warm_up(url: &str) {
    // TODO: this can go on forever.
    while reqwest::get(url).await.is_err() { //~ unbounded-retry warning
        sleep(Duration::from_secs(1)).await;
    }
}

async fn report(url: &str) {
    // This mustn't go on forever.
    while reqwest::get(url).await.is_err() { //~ unbounded-retry warning
        sleep(Duration::from_secs(1)).await;
    }
}

async fn fetch(url: &str) {
    let mut failures = 0;
    // Five failures end what used to be an endless loop.
    while let Err(error) = reqwest::get(url).await { //~ unbounded-retry error
        if error.is_connect() {
            failures += 1;
            if failures >= 5 {
                return;
            }
        }
        sleep(Duration::from_secs(1)).await;
    }
}

#[tokio::main]
async fn main() {
    join("http://cluster/join").await;
    licence("http://cluster/licence").await;
    warm_up("http://cluster/cache").await;
    report("http://cluster/status").await;
    fetch("http://cluster/peers").await;
}
