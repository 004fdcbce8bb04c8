//! `for_each` makes its three 4 s calls in turn, and `for_each_concurrent` at once.

use std::time::Duration;

use futures::{StreamExt, stream};
use reqwest::Client;
use tokio::time::timeout;

async fn warm(client: &Client, url: &str, shard: u32) {
    let _ = client.get(format!("{url}/{shard}")).timeout(Duration::from_secs(4)).send().await;
}

pub async fn in_turn(client: &Client, url: &str) -> bool {
    let all = stream::iter(0..3).for_each(|shard| warm(client, url, shard));
    timeout(Duration::from_secs(6), all).await.is_ok() //~ budget-overrun
}

pub async fn at_once(client: &Client, url: &str) -> bool {
    let all = stream::iter(0..3).for_each_concurrent(None, |shard| warm(client, url, shard));
    timeout(Duration::from_secs(6), all).await.is_ok()
}
