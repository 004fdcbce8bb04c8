//! Fault: `abort` has no effect on a blocking task that has started.

use std::time::Duration;

use tokio::time::timeout;

fn scrape(url: &str) -> Result<String, ureq::Error> {
    ureq::get(url).call()?.body_mut().read_to_string()
}

#[rustfmt::skip]
pub async fn page(url: String) -> anyhow::Result<String> {
    let mut job = tokio::task::spawn_blocking(move || scrape(&url));
    match timeout(Duration::from_secs(5), &mut job).await { //~ leaky-timeout
        Ok(joined) => Ok(joined??),
        Err(elapsed) => {
            job.abort();
            Err(elapsed.into())
        }
    }
}
