//! A loop that goes straight round on success relies on a call to wait. One that pauses only on success spins.

use std::time::Duration;

use reqwest::Client;

pub async fn long_poll(http: &Client) {
    loop {
        match http.get("http://broker/events?wait=30").send().await {
            Ok(reply) => tracing::info!(status = %reply.status(), "event"),
            Err(error) => tracing::warn!(%error, "no event"),
        }
    }
}

pub async fn short_poll(http: &Client) {
    loop { //~ unbounded-retry warning
        match http.get("http://broker/events").send().await {
            Ok(_) => tokio::time::sleep(Duration::from_secs(30)).await,
            Err(error) => tracing::warn!(%error, "no event"),
        }
    }
}

pub async fn heartbeat_then_long_poll(http: &Client) {
    loop {
        if let Err(error) = http.put("http://broker/alive").send().await {
            tracing::warn!(%error, "no heartbeat");
        }
        let _ = http.get("http://broker/events?wait=30").send().await;
    }
}
