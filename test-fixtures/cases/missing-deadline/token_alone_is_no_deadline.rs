//! Fault: the request can be cancelled by a signal, but nothing limits how long it waits.

use reqwest::Client;
use tokio_util::sync::CancellationToken;

async fn announce(url: &str, stop: &CancellationToken) -> Option<u16> {
    let request = Client::new().put(url).send(); //~ missing-deadline
    let reply = stop.run_until_cancelled(request).await?.ok()?;
    Some(reply.status().as_u16())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let stop = CancellationToken::new();
    let trigger = stop.clone();
    tokio::spawn(async move {
        tokio::signal::ctrl_c().await.ok();
        trigger.cancel();
    });
    println!("{:?}", announce(&std::env::var("PEER")?, &stop).await);
    Ok(())
}
