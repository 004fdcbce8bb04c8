//! Waiting again for the same child repeats nothing.

use std::time::Duration;

use tokio::time::sleep;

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
    build().await.unwrap();
}
