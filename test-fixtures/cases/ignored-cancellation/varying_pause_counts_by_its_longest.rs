//! A random or growing pause is long if it can reach 5 s. A ceiling on what the caller asks for proves nothing.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn spread_out(_stop: CancellationToken) {
    sleep(Duration::from_secs(rand::random_range(1..30))).await; //~ ignored-cancellation
}

pub async fn spread_out_briefly(_stop: CancellationToken) {
    sleep(Duration::from_secs(rand::random_range(1..3))).await;
}

pub async fn back_off(stop: CancellationToken) {
    let mut round = 0;
    while !stop.is_cancelled() {
        sleep(Duration::from_secs(2u64.pow(round).min(60))).await; //~ ignored-cancellation
        round += 1;
    }
}

pub async fn back_off_briefly(stop: CancellationToken) {
    let mut round = 0;
    while !stop.is_cancelled() {
        sleep(Duration::from_secs(2u64.pow(round).min(2))).await;
        round += 1;
    }
}

pub async fn clamped(_stop: CancellationToken, asked: Duration) {
    sleep(asked.min(Duration::from_secs(60))).await;
}
