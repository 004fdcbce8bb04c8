//! The first three tasks race a channel that closes or changes when the caller gives up. The last does not.

use std::time::Duration;

use tokio::sync::{oneshot, watch};
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn sender_is_dropped(url: String) -> bool {
    let (_stop, stopped) = oneshot::channel::<()>();
    let task = tokio::spawn(async move {
        tokio::select! {
            _ = reqwest::get(url) => {}
            _ = stopped => {}
        }
    });
    timeout(LIMIT, task).await.is_ok()
}

pub async fn receiver_is_dropped(url: String) -> bool {
    let (mut sender, receiver) = oneshot::channel();
    tokio::spawn(async move {
        tokio::select! {
            reply = reqwest::get(url) => {
                let _ = sender.send(reply);
            }
            _ = sender.closed() => {}
        }
    });
    timeout(LIMIT, receiver).await.is_ok()
}

pub async fn value_is_replaced(url: String) -> bool {
    let (stop, mut stopped) = watch::channel(false);
    let task = tokio::spawn(async move {
        tokio::select! {
            _ = reqwest::get(url) => {}
            _ = stopped.changed() => {}
        }
    });
    let outcome = timeout(LIMIT, task).await;
    stop.send_replace(true);
    outcome.is_ok()
}

pub async fn channel_is_not_watched(url: String) -> bool {
    let (sender, receiver) = oneshot::channel();
    tokio::spawn(async move {
        let _ = sender.send(reqwest::get(url).await);
    });
    timeout(LIMIT, receiver).await.is_ok() //~ leaky-timeout
}
