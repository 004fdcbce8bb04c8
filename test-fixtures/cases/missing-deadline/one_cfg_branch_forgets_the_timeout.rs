//! Fault: every `cfg` branch is read, and the Windows one builds a client with no timeout.

use std::time::Duration;

use reqwest::Client;

#[cfg(not(windows))]
fn client() -> reqwest::Result<Client> {
    Client::builder().timeout(Duration::from_secs(10)).build()
}

#[cfg(windows)]
fn client() -> reqwest::Result<Client> {
    Client::builder().no_proxy().build()
}

pub async fn update_exists(url: &str) -> reqwest::Result<bool> {
    let response = client()?.head(url).send().await?; //~ missing-deadline
    Ok(response.status().is_success())
}
