//! Correct: the tick before the loop does not wait, and the others are raced.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

pub async fn heartbeat(stop: CancellationToken) {
    let mut ticks = tokio::time::interval(Duration::from_secs(30));
    ticks.tick().await;
    loop {
        tokio::select! {
            _ = stop.cancelled() => return,
            _ = ticks.tick() => tracing::info!("alive"),
        }
    }
}
