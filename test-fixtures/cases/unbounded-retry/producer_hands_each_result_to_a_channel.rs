//! A loop that sends on every result owes nobody one. A loop that sends one and leaves does.

use std::time::Duration;

use reqwest::{Client, Response};
use tokio::sync::mpsc::Sender;
use tokio::time::sleep;

pub async fn every_reading(http: &Client, url: &str, readings: Sender<Response>) {
    loop {
        if let Ok(reading) = http.get(url).send().await {
            if readings.send(reading).await.is_err() {
                return;
            }
        }
        sleep(Duration::from_secs(1)).await;
    }
}

pub async fn first_reading(http: &Client, url: &str, readings: Sender<Response>) {
    loop { //~ unbounded-retry
        if let Ok(reading) = http.get(url).send().await {
            let _ = readings.send(reading).await;
            return;
        }
        sleep(Duration::from_secs(1)).await;
    }
}
