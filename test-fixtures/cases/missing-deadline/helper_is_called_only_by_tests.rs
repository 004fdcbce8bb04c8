//! Fine: the unlimited helper is private and only a test calls it, so no entry point reaches it.

use std::time::Duration;

use reqwest::Client;

async fn seed(url: &str) -> bool {
    Client::new().put(url).send().await.is_ok()
}

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn seeding_needs_a_url() {
        assert!(!super::seed("not a url").await);
    }
}

pub async fn count(url: &str) -> reqwest::Result<u64> {
    Client::new().get(url).timeout(Duration::from_secs(2)).send().await?.json().await
}
