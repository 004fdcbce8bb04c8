//! Fine: a round is topped up to its period, the attempt races a token, and a guard clears the flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

const PERIOD: Duration = Duration::from_millis(500);

pub async fn sample(url: &str) {
    loop {
        let started = Instant::now();
        if let Ok(response) = reqwest::get(url).await {
            let _ = reqwest::get(response.url().as_str()).await;
        }
        if started.elapsed() < PERIOD {
            sleep(PERIOD - started.elapsed()).await;
        }
    }
}

pub enum Failure {
    Down,
    Cancelled,
}

async fn health(url: &str, stop: &CancellationToken) -> Result<(), Failure> {
    let outcome = stop.run_until_cancelled(reqwest::get(url)).await.ok_or(Failure::Cancelled)?;
    outcome.map(drop).map_err(|_| Failure::Down)
}

pub async fn until_healthy(url: &str, stop: CancellationToken) -> Result<(), Failure> {
    loop {
        match health(url, &stop).await {
            Err(Failure::Down) => sleep(PERIOD).await,
            other => return other,
        }
    }
}

pub struct Running(Arc<AtomicBool>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

pub async fn first_job(url: &str, keep: impl FnOnce(Running)) -> Option<u16> {
    let running = Arc::new(AtomicBool::new(true));
    keep(Running(running.clone()));
    while running.load(Ordering::Relaxed) {
        if let Ok(response) = reqwest::get(url).await {
            return Some(response.status().as_u16());
        }
        sleep(PERIOD).await;
    }
    None
}
