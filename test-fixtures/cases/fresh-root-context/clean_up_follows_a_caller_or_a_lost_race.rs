//! Missed (found before the mends): `publish` makes a root after `run_until_cancelled(..).is_some()`, where the parent has not fired.

use tokio_util::sync::CancellationToken;

async fn send(url: &str, token: &CancellationToken) {
    token.run_until_cancelled(reqwest::get(url)).await;
}

pub struct Upload {
    pub undo_url: String,
    pub cancel: CancellationToken,
}

impl Upload {
    pub async fn watch(&self) {
        self.cancel.cancelled().await;
        self.undo().await;
    }

    async fn undo(&self) {
        send(&self.undo_url, &CancellationToken::new()).await;
    }
}

pub async fn copy(url: &str, undo_url: &str, stop: &CancellationToken) {
    if stop.run_until_cancelled(reqwest::get(url)).await.is_none() {
        send(undo_url, &CancellationToken::new()).await;
    }
}

pub async fn publish(url: &str, index_url: &str, stop: &CancellationToken) {
    if stop.run_until_cancelled(reqwest::get(url)).await.is_some() {
        send(index_url, &CancellationToken::new()).await; //~ fresh-root-context
    }
}
