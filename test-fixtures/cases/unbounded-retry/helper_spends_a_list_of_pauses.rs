//! Fine: the helper asks for another round only while it has pauses left.

use std::time::Duration;

struct Pauses<'a>(&'a [Duration]);

impl Pauses<'_> {
    async fn attempt(&mut self, http: &reqwest::Client, url: &str) -> Option<reqwest::Result<reqwest::Response>> {
        match http.get(url).send().await {
            Ok(response) => Some(Ok(response)),
            Err(error) if self.0.is_empty() => Some(Err(error)),
            Err(_) => {
                tokio::time::sleep(self.0[0]).await;
                self.0 = &self.0[1..];
                None
            }
        }
    }
}

pub async fn get(http: &reqwest::Client, url: &str, pauses: &[Duration]) -> reqwest::Result<reqwest::Response> {
    let mut pauses = Pauses(pauses);
    loop {
        if let Some(outcome) = pauses.attempt(http, url).await {
            return outcome;
        }
    }
}
