//! Fault: the first schedule runs out after three pauses, and the second is cycled without end.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

const PAUSES: [u64; 3] = [100, 500, 2_000];

pub async fn lock(http: &Client, url: &str) -> bool {
    for pause in PAUSES {
        if http.put(url).send().await.is_ok() {
            return true;
        }
        sleep(Duration::from_millis(pause)).await;
    }
    false
}

#[rustfmt::skip]
pub async fn unlock(http: &Client, url: &str) {
    for pause in PAUSES.into_iter().cycle() { //~ unbounded-retry
        if http.delete(url).send().await.is_ok() {
            return;
        }
        sleep(Duration::from_millis(pause)).await;
    }
}
