//! Fault: a caller that passes no client gets a default one.
use reqwest::Client;
pub async fn get(client: Option<Client>) {
    let _ = client.unwrap_or(Default::default()).get("http://localhost").send().await; //~ missing-deadline
}
