//! Requests run in an `OptionFuture`, on the seed of `unfold`, and on one side of a `zip`.

use std::time::Duration;

use futures::StreamExt;
use futures::future::OptionFuture;
use reqwest::Client;

pub async fn notify(hook: Option<&str>) {
    OptionFuture::from(hook.map(|url| reqwest::get(url))).await; //~ missing-deadline
}

pub async fn notify_briefly(hook: Option<&str>) {
    let call = OptionFuture::from(hook.map(|url| reqwest::get(url)));
    let _ = tokio::time::timeout(Duration::from_secs(5), call).await;
}

pub async fn statuses(url: &str) -> Vec<u16> {
    let replies = futures::stream::unfold(Client::new(), |client| async move {
        let reply = client.get(url).send().await.ok()?; //~ missing-deadline
        Some((reply.status().as_u16(), client))
    });
    replies.collect().await
}

pub async fn visit(list: &str) {
    let clients = vec![Client::new(), Client::new()];
    for (url, client) in list.lines().zip(clients.iter()) {
        let _ = client.get(url).send().await; //~ missing-deadline
    }
}
