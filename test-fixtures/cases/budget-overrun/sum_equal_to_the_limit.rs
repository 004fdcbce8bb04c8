//! Two steps that just fill their limit give a note.

use std::time::Duration;

use tokio::time::timeout;

pub async fn both(http: &reqwest::Client, url: &str) -> anyhow::Result<()> {
    let steps = async {
        http.get(url).timeout(Duration::from_secs(2)).send().await?;
        http.put(url).timeout(Duration::from_secs(3)).send().await
    };
    timeout(Duration::from_secs(5), steps).await??; //~ budget-overrun note
    Ok(())
}
