//! An input that is kept within bounds still has its default.

use futures::StreamExt;
use std::time::Duration;
use tokio::time::timeout;
#[tokio::main]
async fn main() {
    let idle = std::env::var("IDLE").ok().and_then(|v| v.parse::<u64>().ok()).unwrap_or(300).clamp(1, 3600);
    let mut bytes = reqwest::get("http://127.0.0.1:1").await.unwrap().bytes_stream();
    let mut events = Box::pin(async_stream::stream! {
        while let Ok(Some(chunk)) = timeout(Duration::from_secs(idle), bytes.next()).await { //~ timeout-inversion
            yield chunk;
        }
    });
    while let Ok(Some(_)) = timeout(Duration::from_secs(90), events.next()).await {}
}
