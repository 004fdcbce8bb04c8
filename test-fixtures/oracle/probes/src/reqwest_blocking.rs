use std::time::Duration;

use anyhow::Result;
use reqwest::blocking::Client;

pub fn blocking_reqwest_default(url: &str) -> Result<String> {
    Ok(reqwest::blocking::get(url)?.text()?)
}

pub fn blocking_reqwest_timeout_none(url: &str) -> Result<String> {
    let client = Client::builder().timeout(None).build()?;
    Ok(client.get(url).send()?.text()?)
}

pub fn blocking_reqwest_request_timeout(url: &str) -> Result<Vec<u8>> {
    let client = Client::builder().timeout(None).build()?;
    let mut archive = Vec::new();
    client.get(url).timeout(Duration::from_secs(2)).send()?.copy_to(&mut archive)?;
    Ok(archive)
}
