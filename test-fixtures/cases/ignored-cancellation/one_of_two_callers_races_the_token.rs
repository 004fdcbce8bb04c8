//! Fault: `run` races the long pause against the token, and `run_once` does not.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub struct Throttle {
    pub stop: CancellationToken,
}

impl Throttle {
    pub async fn run(&self) {
        while self.stop.run_until_cancelled(self.cool_down()).await.is_some() {}
    }

    pub async fn run_once(&self) {
        if !self.stop.is_cancelled() {
            self.cool_down().await;
        }
    }

    async fn cool_down(&self) {
        sleep(Duration::from_secs(30)).await; //~ ignored-cancellation
    }
}
