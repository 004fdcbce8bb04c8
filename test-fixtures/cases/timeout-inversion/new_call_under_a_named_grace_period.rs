//! A limit that is named as a grace period is no budget, even for a new call. A function's name is not enough.

//- src/lib.rs
use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const GRACE_PERIOD: Duration = Duration::from_secs(2);
const CALL_LIMIT: Duration = Duration::from_secs(2);

pub async fn leave(http: &Client, url: &str) {
    let request = http.delete(url).timeout(Duration::from_secs(30));
    let _ = timeout(GRACE_PERIOD, request.send()).await;
}

pub async fn request_shutdown(http: &Client, url: &str) {
    let request = http.post(url).timeout(Duration::from_secs(30)); //~ timeout-inversion
    let _ = timeout(CALL_LIMIT, request.send()).await;
}
