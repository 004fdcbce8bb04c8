//! A retry that spins, or gets round its counter, is an error. One that only pauses may be meant to wait.
use std::time::Duration;

async fn ask(http: &reqwest::Client) -> reqwest::Result<reqwest::Response> {
    http.get("http://shop/").send().await
}

#[tokio::main]
async fn main() {
    let http = reqwest::Client::new();
    while ask(&http).await.is_err() {} //~ unbounded-retry error
    while ask(&http).await.is_err() { //~ unbounded-retry warning
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    let mut attempts = 0;
    loop { //~ unbounded-retry error
        match ask(&http).await {
            Ok(_) => break,
            Err(error) if error.is_timeout() => {}
            Err(_) if attempts >= 3 => return,
            Err(_) => attempts += 1,
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}
