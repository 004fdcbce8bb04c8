//! A limit of a day only switches the inner timeout off. One of an hour is meant, and cannot fire.

use std::time::Duration;

use reqwest::{Client, Response};
use tokio::time::timeout;

pub async fn a_day(http: &Client, url: &str) -> anyhow::Result<Response> {
    let request = http.get(url).timeout(Duration::from_secs(86_400));
    Ok(timeout(Duration::from_secs(30), request.send()).await??)
}

pub async fn an_hour(http: &Client, url: &str) -> anyhow::Result<Response> {
    let request = http.get(url).timeout(Duration::from_secs(3_600)); //~ timeout-inversion
    Ok(timeout(Duration::from_secs(30), request.send()).await??)
}
