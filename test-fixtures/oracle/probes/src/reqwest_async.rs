use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::Client;
use tokio::time::{Instant, timeout, timeout_at};

const LIMIT: Duration = Duration::from_secs(2);

pub async fn reqwest_shortcut(url: &str) -> Result<String> {
    Ok(reqwest::get(url).await?.text().await?)
}

pub async fn reqwest_client_timeout(url: &str) -> Result<String> {
    let client = Client::builder().user_agent("shop").timeout(LIMIT).build()?;
    let response = client.get(url).send().await?.error_for_status()?;
    Ok(response.text().await?)
}

pub async fn reqwest_request_timeout(url: &str) -> Result<usize> {
    let request = Client::new().get(url).timeout(Duration::from_millis(2500));
    let body = request.send().await.context("listing orders")?.bytes().await?;
    Ok(body.len())
}

pub async fn reqwest_connect_timeout(url: &str) -> Result<u16> {
    let client = Client::builder().connect_timeout(LIMIT).build()?;
    Ok(client.delete(url).send().await?.status().as_u16())
}

pub async fn reqwest_keepalive_and_idle_pool(url: &str) -> Result<String> {
    let client = Client::builder().tcp_keepalive(LIMIT).pool_idle_timeout(LIMIT).build()?;
    Ok(client.get(url).send().await?.text().await?)
}

pub async fn reqwest_read_timeout(url: &str) -> Result<usize> {
    let client = Client::builder().connect_timeout(LIMIT).read_timeout(LIMIT).build()?;
    let mut response = client.get(url).send().await?;
    let mut size = 0;
    while let Some(chunk) = response.chunk().await? {
        size += chunk.len();
    }
    Ok(size)
}

pub async fn reqwest_timed_send_then_body(url: &str) -> Result<String> {
    let response = timeout(LIMIT, Client::new().get(url).send()).await??;
    Ok(response.text().await?)
}

pub async fn reqwest_send_and_body_share_a_deadline(url: &str) -> Result<String> {
    let deadline = Instant::now() + LIMIT;
    let response = timeout_at(deadline, reqwest::get(url)).await??;
    Ok(timeout_at(deadline, response.text()).await??)
}

pub async fn reqwest_client_in_a_struct(url: &str) -> Result<String> {
    Catalogue::new(url)?.page(1).await
}

struct Catalogue {
    http: Client,
    base: String,
}

impl Catalogue {
    fn new(base: &str) -> Result<Self> {
        Ok(Self { http: Client::builder().user_agent("shop").build()?, base: base.to_owned() })
    }

    async fn page(&self, number: u32) -> Result<String> {
        let request = self.http.get(format!("{}?page={number}", self.base)).build()?;
        Ok(self.http.execute(request).await?.text().await?)
    }
}

pub async fn reqwest_timer_rebuilt_each_round(url: &str) -> Result<u16> {
    let mut request = std::pin::pin!(reqwest::get(url));
    let mut progress = tokio::time::interval(Duration::from_millis(200));
    let mut ticks = 0_u32;
    loop {
        tokio::select! {
            response = &mut request => return Ok(response?.status().as_u16()),
            _ = progress.tick() => ticks += 1,
            () = tokio::time::sleep(Duration::from_secs(20)) => anyhow::bail!("no answer after {ticks} ticks"),
        }
    }
}
