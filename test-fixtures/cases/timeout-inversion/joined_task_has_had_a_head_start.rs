//! The first join follows other work, so its 2 s is not all that the task gets. The second follows the spawn.

use std::time::Duration;

use reqwest::Client;
use tokio::time::timeout;

pub async fn after_other_work(http: Client) -> anyhow::Result<()> {
    let banner = tokio::spawn(http.get("http://ads/banner").timeout(Duration::from_secs(10)).send());
    http.get("http://catalogue/page").send().await?;
    timeout(Duration::from_secs(2), banner).await???;
    Ok(())
}

async fn collect(task: tokio::task::JoinHandle<reqwest::Result<reqwest::Response>>) -> bool {
    timeout(Duration::from_secs(2), task).await.is_ok()
}

pub async fn joined_by_a_helper(http: Client) -> anyhow::Result<bool> {
    let tips = tokio::spawn(http.get("http://ads/tips").timeout(Duration::from_secs(10)).send());
    http.get("http://catalogue/page").send().await?;
    Ok(collect(tips).await)
}

pub async fn at_once(http: Client) -> anyhow::Result<()> {
    http.get("http://catalogue/page").send().await?;
    let request = http.get("http://ads/banner").timeout(Duration::from_secs(10)); //~ timeout-inversion
    let banner = tokio::spawn(request.send());
    timeout(Duration::from_secs(2), banner).await???;
    Ok(())
}
