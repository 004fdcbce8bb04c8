//! A token deep in a field is in hand only for a function that listens to it somewhere.

use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub struct Shared {
    pub stop: CancellationToken,
}

pub struct Indexer {
    pub shared: Shared,
}

impl Indexer {
    pub async fn rebuild(&self) {
        if self.shared.stop.is_cancelled() {
            return;
        }
        sleep(Duration::from_secs(30)).await; //~ ignored-cancellation
    }

    pub async fn settle(&self) {
        sleep(Duration::from_secs(30)).await;
    }
}
