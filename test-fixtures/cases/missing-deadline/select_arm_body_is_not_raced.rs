//! Fault: the timer races the channel, while the request sits in the arm's body, beyond its reach.

use std::time::Duration;

use reqwest::Client;
use tokio::sync::mpsc::Receiver;
use tokio::time::sleep;

pub async fn forward_one(mut inbox: Receiver<String>, url: &str) -> anyhow::Result<()> {
    let http = Client::new();
    tokio::select! {
        Some(line) = inbox.recv() => {
            http.post(url).body(line).send().await?.error_for_status()?; //~ missing-deadline
            Ok(())
        }
        () = sleep(Duration::from_secs(10)) => anyhow::bail!("nothing to forward"),
    }
}
