//! Fault: each pause is short, but the loop as a whole never looks at the token that the watcher holds.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub struct Watcher {
    marker: std::path::PathBuf,
    stop: CancellationToken,
}

impl Watcher {
    pub fn new(marker: std::path::PathBuf, stop: CancellationToken) -> Self {
        Self { marker, stop }
    }

    pub fn stop(&self) {
        self.stop.cancel();
    }

    pub async fn ready(&self) {
        while !self.marker.exists() {
            sleep(Duration::from_millis(200)).await; //~ ignored-cancellation
        }
    }
}
