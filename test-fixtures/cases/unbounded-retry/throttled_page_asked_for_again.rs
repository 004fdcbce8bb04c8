//! Fault (an error status is a failure): a throttled page is asked for again without end.
use reqwest::StatusCode;
use std::time::Duration;

#[derive(serde::Deserialize)]
struct Page { items: Vec<String>, next: Option<String> }

pub async fn all(http: &reqwest::Client, first: String) -> reqwest::Result<Vec<String>> {
    let mut items = Vec::new();
    let mut next = Some(first);
    while let Some(url) = &next { //~ unbounded-retry
        let reply = http.get(url).send().await?;
        if reply.status() == StatusCode::TOO_MANY_REQUESTS {
            let seconds = reply.headers().get("retry-after")
                .and_then(|value| value.to_str().ok()?.parse().ok())
                .unwrap_or(1);
            tokio::time::sleep(Duration::from_secs(seconds)).await;
            continue;
        }
        let page: Page = reply.error_for_status()?.json().await?;
        items.extend(page.items);
        next = page.next;
    }
    Ok(items)
}

pub async fn numbered(http: &reqwest::Client) {
    let mut page = 0;
    while page < 10 { //~ unbounded-retry
        if http.get(format!("http://shop/items?page={page}")).send().await.is_err() {
            tokio::time::sleep(Duration::from_secs(1)).await;
            continue;
        }
        page += 1;
    }
}
