//! Correct: the future lives on from round to round, so nothing is started again.

use std::time::Duration;

pub async fn with_progress<F: Future + Unpin>(mut work: F) -> F::Output {
    loop {
        match tokio::time::timeout(Duration::from_secs(1), &mut work).await {
            Ok(output) => return output,
            Err(_) => eprintln!("still working"),
        }
    }
}

pub async fn download(http: &reqwest::Client, url: &str) -> reqwest::Result<reqwest::Response> {
    with_progress(Box::pin(http.get(url).send())).await
}
