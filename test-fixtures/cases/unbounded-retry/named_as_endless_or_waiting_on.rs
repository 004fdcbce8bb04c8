//! A name can declare a retry endless. Waiting again for the same child repeats nothing.

use std::time::Duration;

use tokio::time::sleep;

async fn height_retry_forever() -> reqwest::Response {
    loop { //~ unbounded-retry note
        if let Ok(response) = reqwest::get("http://node/height").await {
            return response;
        }
        sleep(Duration::from_secs(1)).await;
    }
}

async fn build() -> std::io::Result<bool> {
    let mut child = tokio::process::Command::new("make").spawn()?;
    loop {
        tokio::select! {
            status = child.wait() => return Ok(status?.success()),
            () = sleep(Duration::from_secs(10)) => continue,
        }
    }
}

#[tokio::main]
async fn main() {
    height_retry_forever().await;
    build().await.unwrap();
}
