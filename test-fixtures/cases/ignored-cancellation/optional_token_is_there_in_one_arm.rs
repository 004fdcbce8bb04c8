//! Only the arm that has the token can listen to it.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub async fn cool_down(stop: Option<CancellationToken>) {
    match stop {
        None => sleep(Duration::from_secs(30)).await,
        Some(stop) => {
            if !stop.is_cancelled() {
                sleep(Duration::from_secs(30)).await; //~ ignored-cancellation
            }
        }
    }
}
