//! A timer answers for a process four calls down. A race against a token does not look so far.

use std::io::Result;
use std::process::Output;
use std::time::Duration;

use tokio::process::Command;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

async fn git(action: &str) -> Result<Output> {
    Command::new("git").arg(action).output().await
}

async fn fetch() -> Result<Output> {
    git("fetch").await
}

async fn refresh() -> Result<Output> {
    fetch().await
}

async fn mirror() -> Result<Output> {
    refresh().await
}

pub async fn timed() -> anyhow::Result<Output> {
    timeout(Duration::from_secs(5), git("status")).await??; //~ leaky-timeout error
    Ok(timeout(Duration::from_secs(30), mirror()).await??) //~ leaky-timeout error
}

pub async fn stoppable(stop: CancellationToken) {
    tokio::select! {
        _ = mirror() => {}
        () = stop.cancelled() => {}
    }
}

pub async fn stoppable_nearby(stop: CancellationToken) {
    tokio::select! { //~ leaky-timeout
        _ = Command::new("git").arg("gc").output() => {}
        () = stop.cancelled() => {}
    }
}
