//! A restart puts a new token in the old one's place. A heartbeat's own token ends with the step.

use tokio_util::sync::CancellationToken;

pub struct Flusher {
    stop: CancellationToken,
}

async fn beat(url: String, stop: CancellationToken) {
    stop.run_until_cancelled(reqwest::get(url)).await;
}

impl Flusher {
    pub async fn restart(&mut self, url: String) {
        self.stop = CancellationToken::new();
        tokio::spawn(beat(url, self.stop.clone()));
    }

    pub async fn step(&self, url: String) {
        let done = CancellationToken::new(); //~ fresh-root-context note
        let heartbeat = tokio::spawn(beat(url.clone(), done.clone()));
        let _ = reqwest::get(url).await;
        done.cancel();
        let _ = heartbeat.await;
    }
}
