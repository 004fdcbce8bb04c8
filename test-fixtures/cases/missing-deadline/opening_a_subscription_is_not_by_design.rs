//! Fault: reading the subscription may wait for ever, but subscribing should not.

use std::time::Duration;

use futures::StreamExt;
use tokio::time::timeout;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let client = redis::Client::open(std::env::var("REDIS_URL")?)?;
    let mut feed = timeout(Duration::from_secs(2), client.get_async_pubsub()).await??;
    feed.subscribe("prices").await?; //~ missing-deadline
    let mut messages = feed.on_message();
    while let Some(message) = messages.next().await {
        println!("{}", message.get_payload::<String>()?);
    }
    Ok(())
}
