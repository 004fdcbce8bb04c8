//! Both pauses start short. The first grows to a minute, and the second only to 400 ms.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn await_lock(path: &std::path::Path, stop: CancellationToken) {
    let mut pause = Duration::from_millis(100);
    while !stop.is_cancelled() && path.exists() {
        sleep(pause).await; //~ ignored-cancellation
        pause = (pause * 2).min(Duration::from_secs(60));
    }
}

pub async fn await_socket(path: &std::path::Path, stop: CancellationToken) {
    let mut pause = Duration::from_millis(100);
    while !stop.is_cancelled() && !path.exists() {
        sleep(pause).await;
        pause = (pause * 2).min(Duration::from_millis(400));
    }
}
