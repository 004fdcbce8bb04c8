//! The first loop takes its increment back when it cannot connect. The second only logs that.

use reqwest::Response;

pub async fn prices(url: &str) -> Option<Response> {
    let mut attempts = 0;
    while attempts < 5 { //~ unbounded-retry
        let error = match reqwest::get(url).await {
            Ok(reply) => return Some(reply),
            Err(error) => error,
        };
        attempts += 1;
        if error.is_connect() {
            attempts -= 1;
        }
    }
    None
}

pub async fn stock(url: &str) -> Option<Response> {
    let mut attempts = 0;
    while attempts < 5 {
        let error = match reqwest::get(url).await {
            Ok(reply) => return Some(reply),
            Err(error) => error,
        };
        attempts += 1;
        if error.is_connect() {
            tracing::warn!("no connection");
        }
    }
    None
}
