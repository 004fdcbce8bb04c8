//! A client that is made in a task or a thread keeps its limits, or its lack of them, across a channel.

use std::time::Duration;

use reqwest::Client;

pub async fn from_a_task(url: &str) -> anyhow::Result<()> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    tokio::spawn(async move {
        let _ = sender.send(Client::new());
    });
    receiver.await?.get(url).send().await?; //~ missing-deadline
    Ok(())
}

pub async fn from_a_thread(url: &str) -> anyhow::Result<()> {
    let (sender, receiver) = futures::channel::oneshot::channel();
    std::thread::spawn(move || sender.send(Client::new()));
    receiver.await?.get(url).send().await?; //~ missing-deadline
    Ok(())
}

pub fn blocking(url: &str) -> anyhow::Result<()> {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(ureq::Agent::new_with_defaults()));
    receiver.recv()?.get(url).call()?; //~ missing-deadline
    Ok(())
}

pub async fn limited(url: &str) -> anyhow::Result<()> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    tokio::spawn(async move {
        let _ = sender.send(Client::builder().timeout(Duration::from_secs(5)).build().unwrap());
    });
    receiver.await?.get(url).send().await?;
    Ok(())
}
