//! One field of two objects, or of two parameters, is two values. One field of a lone object is one.

use std::time::Duration;

use tokio::time::timeout;

pub struct Phase {
    pub limit: Duration,
}

pub struct Config {
    pub session: Phase,
    pub dialling: Phase,
}

pub async fn open(config: &Config, url: &str) -> bool {
    let dial = timeout(config.dialling.limit, reqwest::get(url));
    timeout(config.session.limit, dial).await.is_ok()
}

pub struct Stage {
    pub limit: Duration,
}

pub async fn deploy(rollout: &Stage, probe: &Stage, url: &str) -> bool {
    let check = timeout(probe.limit, reqwest::get(url));
    timeout(rollout.limit, check).await.is_ok()
}

pub struct Job {
    pub limit: Duration,
}

pub async fn run(job: &Job, url: &str) -> bool {
    let call = timeout(job.limit, reqwest::get(url)); //~ timeout-inversion
    timeout(job.limit, call).await.is_ok()
}
