//! A thread's own limit excuses it only if that ends the work by the time that the waiting ends.
use std::time::Duration;
use tokio::{task::spawn_blocking, time::timeout};

fn download(limit: Duration) -> bool {
    reqwest::blocking::Client::new().get("http://files/").timeout(limit).send().is_ok()
}

pub async fn outlasts() {
    let _ = timeout(Duration::from_secs(2), spawn_blocking(|| download(Duration::from_secs(60)))).await; //~ leaky-timeout
}

pub async fn ends_first() {
    let _ = timeout(Duration::from_secs(2), spawn_blocking(|| download(Duration::from_secs(1)))).await;
}
