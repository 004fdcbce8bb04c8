//! Correct: after a failed check the machine asks for a pause, which another arm takes.

use std::time::Duration;

pub async fn watch_releases(http: &reqwest::Client, mut machine: schedule::Machine) {
    loop {
        match machine.poll() {
            schedule::Step::Check => match http.get("http://releases/latest").send().await {
                Ok(response) => machine.saw(response.status().as_u16()),
                Err(error) => tracing::debug!("{error}"),
            },
            _ => tokio::time::sleep(Duration::from_secs(3600)).await,
        }
    }
}
