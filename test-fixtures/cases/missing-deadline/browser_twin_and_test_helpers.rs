//! Correct: the bare clients are for a browser, which has limits of its own, and for tests.

use std::time::Duration;

pub async fn latest(url: &str) -> reqwest::Result<reqwest::Response> {
    #[cfg(target_arch = "wasm32")]
    let http = reqwest::Client::new();
    #[cfg(not(target_arch = "wasm32"))]
    let http = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
    http.get(url).send().await
}

pub mod test_util {
    pub async fn poke(url: &str) {
        let _ = reqwest::get(url).await;
    }
}
