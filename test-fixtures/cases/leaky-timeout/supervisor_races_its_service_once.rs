//! The race that runs once ends the service. The one that runs for each tenant leaves a poller behind.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

async fn poll(url: String) {
    loop {
        let _ = reqwest::get(&url).await;
        sleep(Duration::from_secs(10)).await;
    }
}

async fn supervise(url: String, stop: &CancellationToken) {
    let poller = tokio::spawn(poll(url));
    tokio::select! {
        _ = poller => {}
        _ = stop.cancelled() => {}
    }
}

async fn follow_tenant(url: String, stop: &CancellationToken) {
    let poller = tokio::spawn(poll(url));
    tokio::select! { //~ leaky-timeout
        _ = poller => {}
        _ = stop.cancelled() => {}
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let stop = CancellationToken::new();
    let trigger = stop.clone();
    tokio::spawn(async move {
        let _ = tokio::signal::ctrl_c().await;
        trigger.cancel();
    });
    for tenant in std::env::args().skip(1) {
        follow_tenant(tenant, &stop).await;
    }
    let registry = std::env::var("REGISTRY_URL")?;
    supervise(registry.clone(), &stop).await;
    reqwest::Client::new().delete(registry).send().await?;
    Ok(())
}
