//! Fault: the attempt turns the stop flag into an error, which the loop repeats like any other.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static CLOSING: AtomicBool = AtomicBool::new(false);

pub async fn close() {
    let _ = tokio::signal::ctrl_c().await;
    CLOSING.store(true, Ordering::Relaxed);
}

async fn position(url: &str) -> Result<(), String> {
    if CLOSING.load(Ordering::Relaxed) {
        return Err("closing".into());
    }
    reqwest::get(url).await.map_err(|it| it.to_string())?;
    Ok(())
}

pub async fn find(url: &str) {
    loop { //~ unbounded-retry
        match position(url).await {
            Ok(()) => break,
            Err(_) => tokio::time::sleep(Duration::from_secs(1)).await,
        }
    }
}
