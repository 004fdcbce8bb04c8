//! Two tasks run side by side, although they are awaited in turn. Two plain futures do not.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

const STEP: Duration = Duration::from_secs(4);

pub async fn in_tasks(client: &Client, url: &str) -> bool {
    let prices = tokio::spawn(client.get(url).timeout(STEP).send());
    let stock = tokio::spawn(client.get(url).timeout(STEP).send());
    let both = async {
        let _ = prices.await;
        let _ = stock.await;
    };
    timeout(Duration::from_secs(6), both).await.is_ok()
}

pub async fn in_place(client: &Client, url: &str) -> bool {
    let both = async {
        let _ = client.get(url).timeout(STEP).send().await;
        let _ = client.get(url).timeout(STEP).send().await;
    };
    timeout(Duration::from_secs(6), both).await.is_ok() //~ budget-overrun
}
