//! A call that may be on a client with no written limit is a note. One on the slow client alone is an error.

use std::time::Duration;

use reqwest::{Client, Response};
use tokio::time::timeout;

pub async fn either(url: &str, is_remote: bool) -> anyhow::Result<Response> {
    let http = if is_remote {
        Client::builder().timeout(Duration::from_secs(30)).build()? //~ timeout-inversion note
    } else {
        Client::new()
    };
    Ok(timeout(Duration::from_secs(5), http.get(url).send()).await??)
}

pub async fn remote(url: &str) -> anyhow::Result<Response> {
    let http = Client::builder().timeout(Duration::from_secs(30)).build()?; //~ timeout-inversion error
    Ok(timeout(Duration::from_secs(5), http.get(url).send()).await??)
}
