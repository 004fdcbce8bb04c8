//! Fine: after a timeout the loop goes on to the next event, so no POST is sent twice.

use std::time::Duration;

use reqwest::Client;

pub async fn publish(http: &Client, url: &str, events: &[String]) -> reqwest::Result<usize> {
    let mut unknown = 0;
    for event in events {
        match http.post(url).json(event).timeout(Duration::from_secs(2)).send().await {
            Ok(_) => {}
            Err(error) if error.is_timeout() => unknown += 1,
            Err(error) => return Err(error),
        }
    }
    Ok(unknown)
}
