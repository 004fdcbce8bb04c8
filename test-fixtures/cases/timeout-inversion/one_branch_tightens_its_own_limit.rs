//! An opinion: the long limit serves every call that the branch leaves alone.

use std::time::Duration;

use futures::FutureExt;
use tokio::time::timeout;

pub async fn fetch(http: &reqwest::Client, url: &str, is_urgent: bool) {
    let mut reply = timeout(Duration::from_secs(60), http.get(url).send()).map(drop).boxed(); //~ timeout-inversion note
    if is_urgent {
        reply = timeout(Duration::from_secs(2), reply).map(drop).boxed();
    }
    reply.await
}
