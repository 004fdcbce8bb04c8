//! Fault: the site is the recursive call, and not the block around it.

use futures::future::BoxFuture;
use reqwest::Response;

pub fn fetch(url: String) -> BoxFuture<'static, Response> {
    Box::pin(async move {
        if let Ok(reply) = reqwest::get(&url).await {
            return reply;
        }
        fetch(url).await //~ unbounded-retry
    })
}
