//! Fault: this constructor is given a parent, and still starts its worker on a root of its own.

use tokio_util::sync::CancellationToken;

async fn poll(url: String, stop: CancellationToken) {
    stop.run_until_cancelled(reqwest::get(url)).await;
}

pub struct Poller {
    stop: CancellationToken,
}

impl Poller {
    pub fn new(url: String, _parent: &CancellationToken) -> Self {
        let stop = CancellationToken::new(); //~ fresh-root-context
        tokio::spawn(poll(url, stop.clone()));
        Self { stop }
    }

    pub fn stop(&self) {
        self.stop.cancel();
    }
}
