//! `take_until` ends the pauses of the first stream. Nothing ends those of the second.

use std::time::Duration;

use futures::{StreamExt, stream};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn beat(stop: CancellationToken) -> Vec<()> {
    let ticks = stream::iter(0..3).then(|_| sleep(Duration::from_secs(30)));
    ticks.take_until(stop.cancelled()).collect().await
}

pub async fn beat_to_the_end(_stop: CancellationToken) -> Vec<()> {
    let ticks = stream::iter(0..3).then(|_| sleep(Duration::from_secs(30))); //~ ignored-cancellation
    ticks.collect().await
}
