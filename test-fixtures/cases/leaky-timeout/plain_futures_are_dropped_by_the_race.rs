//! Fine: the race owns both requests, so the loser is dropped and its work ends.

use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

async fn read(http: &Client, url: &str) -> reqwest::Result<String> {
    http.get(url).send().await?.text().await
}

pub async fn hedged(http: &Client, near: &str, far: &str) -> anyhow::Result<String> {
    let second = async {
        sleep(Duration::from_millis(200)).await;
        read(http, far).await
    };
    tokio::select! {
        text = read(http, near) => Ok(text?),
        text = second => Ok(text?),
        () = sleep(Duration::from_secs(3)) => anyhow::bail!("no mirror answered"),
    }
}
