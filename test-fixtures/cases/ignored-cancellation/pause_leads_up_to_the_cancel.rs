//! Correct: the function holds the token in order to cancel it.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

pub async fn stop_after_draining(stop: CancellationToken) {
    tokio::time::sleep(Duration::from_secs(20)).await;
    stop.cancel();
}
