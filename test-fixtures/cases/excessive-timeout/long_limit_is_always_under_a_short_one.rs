//! A day under a shorter timeout on every path holds nobody. With one bare path it does.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

async fn export(http: &Client) -> bool {
    http.get("http://reports/export").timeout(Duration::from_secs(86_400)).send().await.is_ok()
}

async fn import(http: &Client) -> bool {
    http.get("http://reports/import").timeout(Duration::from_secs(86_400)).send().await.is_ok() //~ excessive-timeout
}

#[tokio::main]
async fn main() {
    let http = Client::new();
    let _ = timeout(Duration::from_secs(60), export(&http)).await;
    let _ = timeout(Duration::from_secs(60), import(&http)).await;
    import(&http).await;
}
