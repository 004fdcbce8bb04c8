//! An opinion: the limits lie many functions down, and the outer one is there in case all else fails.

use std::time::Duration;

async fn two_requests(http: &reqwest::Client) {
    let _ = http.get("http://a/").timeout(Duration::from_secs(40)).send().await;
    let _ = http.get("http://b/").timeout(Duration::from_secs(40)).send().await;
}

async fn sixth(http: &reqwest::Client) { two_requests(http).await }
async fn fifth(http: &reqwest::Client) { sixth(http).await }
async fn fourth(http: &reqwest::Client) { fifth(http).await }
async fn third(http: &reqwest::Client) { fourth(http).await }
async fn second(http: &reqwest::Client) { third(http).await }
async fn first(http: &reqwest::Client) { second(http).await }

pub async fn job(http: &reqwest::Client) {
    let _ = tokio::time::timeout(Duration::from_secs(60), first(http)).await; //~ budget-overrun note
}
