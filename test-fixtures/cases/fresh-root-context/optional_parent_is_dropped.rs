//! An optional parent counts where it is known to be there, or is never asked about. A fallback is fine.

use tokio_util::sync::CancellationToken;

pub struct Job {
    pub url: String,
    pub cancel: Option<CancellationToken>,
}

async fn load(url: &str, token: &CancellationToken) {
    token.run_until_cancelled(reqwest::get(url)).await;
}

pub async fn checked_then_dropped(url: &str, parent: Option<CancellationToken>) {
    let Some(parent) = parent else { return };
    if parent.is_cancelled() {
        return;
    }
    load(url, &CancellationToken::new()).await; //~ fresh-root-context
}

pub async fn parameter_is_ignored(url: &str, _parent: Option<CancellationToken>) {
    load(url, &CancellationToken::new()).await; //~ fresh-root-context
}

pub async fn field_is_ignored(job: &Job) {
    load(&job.url, &CancellationToken::new()).await; //~ fresh-root-context
}

pub async fn falls_back(job: &Job) {
    match &job.cancel {
        Some(parent) => load(&job.url, parent).await,
        None => load(&job.url, &CancellationToken::new()).await,
    }
}
