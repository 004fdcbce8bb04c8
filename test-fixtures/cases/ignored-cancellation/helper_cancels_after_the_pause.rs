//! The first pause is the delay before a helper cancels the token. The second only leads to a log line.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

fn halt(stop: &CancellationToken) {
    tracing::info!("time is up");
    stop.cancel();
}

fn remind(_stop: &CancellationToken) {
    tracing::info!("still going");
}

pub async fn halt_later(stop: CancellationToken) {
    sleep(Duration::from_secs(60)).await;
    halt(&stop);
}

pub async fn remind_later(stop: CancellationToken) {
    sleep(Duration::from_secs(60)).await; //~ ignored-cancellation
    remind(&stop);
}
