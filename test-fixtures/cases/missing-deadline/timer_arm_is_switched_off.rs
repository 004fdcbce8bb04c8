//! A timer arm whose precondition is false limits nothing.

use std::time::Duration;

use tokio::time::sleep;

const LIMITS_EXPORTS: bool = false;
const LIMITS_PINGS: bool = true;

pub async fn export(url: &str) {
    tokio::select! {
        _ = reqwest::get(url) => {} //~ missing-deadline
        _ = sleep(Duration::from_secs(3)), if LIMITS_EXPORTS => {}
    }
}

pub async fn ping(url: &str) {
    tokio::select! {
        _ = reqwest::get(url) => {}
        _ = sleep(Duration::from_secs(3)), if LIMITS_PINGS => {}
    }
}
