//! Fault: with `is_required` the function calls itself without end, and that call is the place to fix.

use std::time::Duration;

async fn fetch(url: &str, is_required: bool) -> Option<reqwest::Response> {
    match reqwest::get(url).await {
        Ok(response) => Some(response),
        Err(_) if is_required => {
            tokio::time::sleep(Duration::from_secs(1)).await;
            Box::pin(fetch(url, is_required)).await //~ unbounded-retry
        }
        Err(_) => None,
    }
}

#[tokio::main]
async fn main() {
    fetch("http://assets/theme", false).await;
    fetch("http://assets/index", true).await;
}
