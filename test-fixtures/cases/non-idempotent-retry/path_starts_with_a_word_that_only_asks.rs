//! Signing in, a handshake and a search write nothing. `authors` only starts like `auth`.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub async fn enrol(http: &Client, base: &str, name: &str) {
    for _ in 0..3 {
        if http.post(format!("{base}/v1/auth")).json(name).send().await.is_ok() {
            break;
        }
        sleep(Duration::from_secs(1)).await;
    }
    for _ in 0..3 {
        if http.post(format!("{base}/v1/handshake")).json(name).send().await.is_ok() {
            break;
        }
        sleep(Duration::from_secs(1)).await;
    }
    for _ in 0..3 {
        if http.post(format!("{base}/v1/searchByName")).json(name).send().await.is_ok() {
            break;
        }
        sleep(Duration::from_secs(1)).await;
    }
    for _ in 0..3 {
        if http.post(format!("{base}/v1/authors")).json(name).send().await.is_ok() { //~ non-idempotent-retry
            break;
        }
        sleep(Duration::from_secs(1)).await;
    }
}
