//! Fault: a default ureq call has no limit, and a tokio timer cannot interrupt a blocking call.

use std::time::Duration;

use tokio::time::timeout;

async fn reachable(url: &str) -> bool {
    ureq::head(url).call().is_ok() //~ missing-deadline
}

pub async fn first_reachable(urls: Vec<String>) -> Option<String> {
    for url in urls {
        if timeout(Duration::from_secs(2), reachable(&url)).await == Ok(true) {
            return Some(url);
        }
    }
    None
}
