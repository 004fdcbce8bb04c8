//! Fault: the service holds a shutdown token, and starts its job with a new one.

use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

async fn sync(url: String, stop: CancellationToken) {
    stop.run_until_cancelled(reqwest::get(url)).await;
}

pub struct Mirror {
    shutdown: CancellationToken,
}

impl Mirror {
    pub fn new(shutdown: CancellationToken) -> Self {
        Self { shutdown }
    }

    pub fn start(&self, url: String) -> JoinHandle<()> {
        tokio::spawn(sync(url, CancellationToken::new())) //~ fresh-root-context
    }
}
