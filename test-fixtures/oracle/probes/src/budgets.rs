//! Each of these goes on after a failure, so a silent peer drives it down its longest path.

use std::time::Duration;

use anyhow::{Result, bail};
use backon::{ExponentialBuilder, Retryable};
use reqwest::Client;
use tokio::time::{sleep, timeout};

async fn fetch(url: &str, limit: Duration) -> reqwest::Result<String> {
    Client::new().get(url).timeout(limit).send().await?.text().await
}

pub async fn budget_request_and_body(url: &str) -> Result<String> {
    let client = Client::builder().timeout(Duration::from_secs(7)).build()?;
    let response = client.get(url).send().await?;
    Ok(response.text().await?)
}

pub async fn budget_request_replaces_client_timeout(url: &str) -> Result<String> {
    let client = Client::builder().timeout(Duration::from_secs(3)).build()?;
    Ok(client.get(url).timeout(Duration::from_secs(11)).send().await?.text().await?)
}

pub async fn budget_sequence(url: &str) -> Result<String> {
    let banner = fetch(url, Duration::from_millis(1500)).await.unwrap_or_default();
    let offers = fetch(url, Duration::from_secs(4)).await.unwrap_or_default();
    let basket = fetch(url, Duration::from_secs(8)).await?;
    Ok(banner + &offers + &basket)
}

pub async fn budget_join(url: &str) -> Result<String> {
    let (stock, price) = tokio::join!(fetch(url, Duration::from_secs(3)), fetch(url, Duration::from_secs(5)));
    Ok(stock? + &price?)
}

pub async fn budget_race(url: &str) -> Result<String> {
    tokio::select! {
        near = fetch(url, Duration::from_secs(4)) => Ok(near?),
        far = fetch(url, Duration::from_secs(9)) => Ok(far?),
    }
}

pub async fn budget_outer_timeout_is_shorter(url: &str) -> Result<String> {
    Ok(timeout(Duration::from_secs(6), fetch(url, Duration::from_secs(60))).await??)
}

pub async fn budget_inner_timeouts_are_shorter(url: &str) -> Result<String> {
    let page = async {
        match timeout(Duration::from_secs(2), fetch(url, Duration::from_secs(10))).await {
            Ok(Ok(cached)) => Ok(cached),
            _ => fetch(url, Duration::from_secs(5)).await,
        }
    };
    Ok(timeout(Duration::from_secs(30), page).await??)
}

pub async fn budget_retry_with_fixed_pause(url: &str) -> Result<String> {
    for _ in 0..3 {
        if let Ok(page) = fetch(url, Duration::from_secs(5)).await {
            return Ok(page);
        }
        sleep(Duration::from_millis(500)).await;
    }
    bail!("{url} is down")
}

pub async fn budget_retry_with_doubling_pause(url: &str) -> Result<String> {
    const ATTEMPTS: u32 = 4;
    let mut attempt = 1;
    let mut pause = Duration::from_secs(1);
    loop {
        match fetch(url, Duration::from_secs(3)).await {
            Ok(page) => return Ok(page),
            Err(error) if attempt == ATTEMPTS => return Err(error.into()),
            Err(_) => sleep(pause).await,
        }
        attempt += 1;
        pause *= 2;
    }
}

pub async fn budget_retry_with_backon(url: &str) -> Result<String> {
    let attempt = || fetch(url, Duration::from_secs(2));
    Ok(attempt.retry(ExponentialBuilder::default()).await?)
}

pub async fn budget_endless_retry_under_a_timeout(url: &str) -> Result<String> {
    let page = timeout(Duration::from_secs(25), async {
        loop {
            match fetch(url, Duration::from_secs(3)).await {
                Ok(page) => break page,
                Err(_) => sleep(Duration::from_secs(1)).await,
            }
        }
    });
    Ok(page.await?)
}

pub fn budget_blocking_fallback(url: &str) -> Result<u16> {
    let agent =
        ureq::Agent::config_builder().timeout_global(Some(Duration::from_secs(3))).build().new_agent();
    if let Ok(response) = agent.get(url).call() {
        return Ok(response.status().as_u16());
    }
    std::thread::sleep(Duration::from_secs(2));
    Ok(agent.get(url).call()?.status().as_u16())
}
