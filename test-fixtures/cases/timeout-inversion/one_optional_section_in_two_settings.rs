//! Fine: the job's limit and the step's are two settings that share a type.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::timeout;

#[derive(Deserialize)]
pub struct Limit {
    seconds: u64,
}

#[derive(Deserialize)]
pub struct Settings {
    job: Option<Limit>,
    step: Option<Limit>,
}

pub async fn run(settings: &Settings, url: &str) -> Option<()> {
    let (job, step) = (settings.job.as_ref()?, settings.step.as_ref()?);
    let work = timeout(Duration::from_secs(step.seconds), reqwest::get(url));
    timeout(Duration::from_secs(job.seconds), work).await.ok().map(drop)
}
