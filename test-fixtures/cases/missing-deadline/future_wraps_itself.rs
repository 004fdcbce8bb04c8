//! Fault: the request is bare. Before it, a future that gives itself again must be followed to an end.

use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;

fn countdown(left: u32) -> BoxFuture<'static, ()> {
    if left == 0 {
        return futures::future::ready(()).boxed();
    }
    tokio::time::sleep(Duration::from_secs(1)).then(move |()| countdown(left - 1)).boxed()
}

pub async fn launch(url: &str) -> reqwest::Result<reqwest::Response> {
    countdown(3).await;
    reqwest::get(url).await //~ missing-deadline
}
