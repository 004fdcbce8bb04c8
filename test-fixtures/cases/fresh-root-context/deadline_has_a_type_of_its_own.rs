//! A type named as a deadline is one, as a newtype or with a field. Only a caller that has none may make one.

//- src/lib.rs
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

#[derive(Clone, Copy)]
pub struct Deadline(Instant);

impl Deadline {
    fn after(limit: Duration) -> Self {
        Self(Instant::now() + limit)
    }
}

async fn step(url: &str, until: Deadline) {
    let _ = timeout_at(until.0, reqwest::get(url)).await;
}

pub async fn handle(url: &str, until: Deadline) {
    step(url, until).await;
    step(url, Deadline::after(Duration::from_secs(5))).await; //~ fresh-root-context
}

pub async fn start(url: &str) {
    step(url, Deadline::after(Duration::from_secs(5))).await;
}

#[derive(Clone, Copy)]
pub struct JobDeadline {
    at: Instant,
}

impl JobDeadline {
    fn after(limit: Duration) -> Self {
        Self { at: Instant::now() + limit }
    }
}

async fn stage(url: &str, until: JobDeadline) {
    let _ = timeout_at(until.at, reqwest::get(url)).await;
}

pub async fn run_job(url: &str, until: JobDeadline) {
    stage(url, until).await;
    stage(url, JobDeadline::after(Duration::from_secs(5))).await; //~ fresh-root-context
}
