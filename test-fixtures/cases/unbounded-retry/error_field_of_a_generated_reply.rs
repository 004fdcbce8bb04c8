//! An `error` in a reply whose type has no source here is a failure.

use std::time::Duration;
async fn submit(http: &reqwest::Client) -> reqwest::Result<other::Reply> {
    loop { //~ unbounded-retry
        let reply: other::Reply = http.get("http://127.0.0.1:1").send().await?.json().await?;
        if let Some(header) = reply.header.as_ref() {
            if let Some(err) = header.error.as_ref() {
                if err.code == other::ErrorCode::NotLeader as i32 {
                    http.get("http://127.0.0.1:1/leader").send().await?;
                    continue;
                }
            }
        }
        return Ok(reply);
    }
}
#[tokio::main]
async fn main() {
    let _ = submit(&reqwest::Client::builder().timeout(Duration::from_secs(3)).build().unwrap()).await;
}
