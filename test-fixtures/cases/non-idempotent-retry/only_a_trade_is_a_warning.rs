//! A program repeats a heartbeat, an order, and an order whose key is in its body.

use std::time::Duration;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let base = std::env::var("BASE")?;
    let http = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
    for _ in 0..3 {
        if http.post(format!("{base}/heartbeat")).send().await.is_ok() { //~ non-idempotent-retry note
            break;
        }
    }
    for _ in 0..3 {
        if http.post(format!("{base}/orders")).send().await.is_ok() { //~ non-idempotent-retry warning
            break;
        }
    }
    let id = rand::random::<u64>();
    for _ in 0..3 {
        if http.post(format!("{base}/orders")).json(&id).send().await.is_ok() { //~ non-idempotent-retry note
            break;
        }
    }
    Ok(())
}
