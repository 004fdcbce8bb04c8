//! The first guard's closure aborts the task. The second one's only logs.

use std::time::Duration;

use tokio::time::timeout;

struct Defer<F: FnMut()>(F);

impl<F: FnMut()> Drop for Defer<F> {
    fn drop(&mut self) {
        (self.0)()
    }
}

pub async fn report(url: String) -> anyhow::Result<reqwest::Response> {
    let task = tokio::spawn(reqwest::get(url));
    let handle = task.abort_handle();
    let _guard = Defer(move || handle.abort());
    Ok(timeout(Duration::from_secs(5), task).await???)
}

pub async fn summary(url: String) -> anyhow::Result<reqwest::Response> {
    let task = tokio::spawn(reqwest::get(url));
    let _guard = Defer(|| tracing::debug!("leaving"));
    Ok(timeout(Duration::from_secs(5), task).await???) //~ leaky-timeout
}
