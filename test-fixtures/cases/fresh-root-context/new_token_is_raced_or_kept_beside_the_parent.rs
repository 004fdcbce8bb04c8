//! Correct: whoever hears the new token hears the parent too.

use tokio_util::sync::CancellationToken;

pub async fn serve_once(shutdown: CancellationToken) {
    let done = CancellationToken::new();
    tokio::select! {
        _ = shutdown.cancelled() => {}
        _ = done.cancelled() => {}
    }
}

pub struct Stages {
    frontend: CancellationToken,
    backend: CancellationToken,
}

impl Stages {
    pub fn new(frontend: CancellationToken) -> Self {
        Self { frontend, backend: CancellationToken::new() }
    }

    pub async fn run(&self) {
        self.backend.cancelled().await;
    }
}
