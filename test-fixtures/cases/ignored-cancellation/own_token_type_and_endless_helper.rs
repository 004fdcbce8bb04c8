//! Fault: a pause ignores a token of the workspace's own type, and a retry with no cap ignores a library's.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use backon::{ConstantBuilder, Retryable};
use tokio_util::sync::CancellationToken;

pub struct Halt(Arc<AtomicBool>);

impl Halt {
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

pub async fn cool_down(halt: &Halt) {
    if !halt.is_cancelled() {
        tokio::time::sleep(Duration::from_secs(60)).await; //~ ignored-cancellation
    }
}

async fn ask(url: &str) -> reqwest::Result<reqwest::Response> {
    reqwest::get(url).await
}

pub async fn follow(url: &str, stop: CancellationToken) {
    let _ = (|| ask(url)).retry(ConstantBuilder::default().without_max_times()).await; //~ ignored-cancellation
    stop.cancelled().await;
}
