//! Fine: the 20 s request is in an arm's body, which the 1 s sleep does not enclose.

use std::time::Duration;

use reqwest::Client;
use tokio::sync::mpsc::Receiver;
use tokio::time::sleep;

pub async fn forward(http: &Client, url: &str, inbox: &mut Receiver<String>) -> reqwest::Result<bool> {
    tokio::select! {
        Some(line) = inbox.recv() => {
            http.post(url).body(line).timeout(Duration::from_secs(20)).send().await?;
            Ok(true)
        }
        () = sleep(Duration::from_secs(1)) => Ok(false),
    }
}
