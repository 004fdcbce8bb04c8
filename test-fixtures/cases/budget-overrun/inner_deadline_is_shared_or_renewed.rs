//! Two steps under one 4 s deadline take 4 s. With a deadline each they take 8 s.

use std::time::Duration;

use reqwest::Client;
use tokio::time::{Instant, timeout, timeout_at};

const STEP: Duration = Duration::from_secs(4);

pub async fn shared(client: &Client, url: &str) -> bool {
    let both = async {
        let end = Instant::now() + STEP;
        let _ = timeout_at(end, client.get(url).send()).await;
        let _ = timeout_at(end, client.get(url).send()).await;
    };
    timeout(Duration::from_secs(6), both).await.is_ok()
}

pub async fn renewed(client: &Client, url: &str) -> bool {
    let both = async {
        let _ = timeout_at(Instant::now() + STEP, client.get(url).send()).await;
        let _ = timeout_at(Instant::now() + STEP, client.get(url).send()).await;
    };
    timeout(Duration::from_secs(6), both).await.is_ok() //~ budget-overrun
}
