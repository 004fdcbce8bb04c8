//! Fine: each recursive call has one attempt fewer, and the last one returns the error.

use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use reqwest::Client;
use tokio::time::sleep;

fn count<'a>(http: &'a Client, url: &'a str, left: u8) -> BoxFuture<'a, reqwest::Result<u32>> {
    async move {
        match http.get(url).send().await {
            Ok(response) => response.json().await,
            Err(error) if left == 0 => Err(error),
            Err(_) => {
                sleep(Duration::from_millis(200)).await;
                count(http, url, left - 1).await
            }
        }
    }
    .boxed()
}

pub async fn unread(http: &Client, url: &str) -> reqwest::Result<u32> {
    count(http, url, 3).await
}
