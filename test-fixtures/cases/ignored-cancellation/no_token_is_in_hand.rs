//! Fine: the atomic flag records health, and nothing here holds a way to be stopped.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reqwest::Client;
use tokio::time::sleep;

pub struct Monitor {
    pub http: Client,
    pub healthy: AtomicBool,
}

impl Monitor {
    pub async fn watch(&self, url: &str) {
        loop {
            let up = self.http.head(url).timeout(Duration::from_secs(10)).send().await.is_ok();
            self.healthy.store(up, Ordering::Relaxed);
            sleep(Duration::from_secs(60)).await;
        }
    }
}
