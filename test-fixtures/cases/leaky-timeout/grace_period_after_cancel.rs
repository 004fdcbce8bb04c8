//! Fine: the task has been told to stop, and the timeout only limits how long we wait for it to go.

use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

pub struct Heartbeat {
    stop: CancellationToken,
    task: JoinHandle<()>,
}

async fn beat(url: String) {
    loop {
        reqwest::get(&url).await.ok();
        sleep(Duration::from_secs(10)).await;
    }
}

impl Heartbeat {
    pub fn start(url: String) -> Self {
        let stop = CancellationToken::new();
        let listener = stop.clone();
        let task = tokio::spawn(async move {
            listener.run_until_cancelled(beat(url)).await;
        });
        Self { stop, task }
    }

    pub async fn shut_down(self) -> bool {
        self.stop.cancel();
        timeout(Duration::from_secs(3), self.task).await.is_ok()
    }
}
