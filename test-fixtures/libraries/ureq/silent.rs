//! Fine: a global limit on an agent in a field, and a limit for each call on one request.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = "3"

//- src/lib.rs
use std::time::Duration;

use ureq::Agent;

const LIMIT: Option<Duration> = Some(Duration::from_secs(5));

pub struct Pages {
    agent: Agent,
}

impl Pages {
    pub fn new() -> Self {
        Self { agent: Agent::config_builder().timeout_global(LIMIT).build().into() }
    }

    pub fn page(&self, url: &str) -> Result<String, ureq::Error> {
        self.agent.get(url).call()?.body_mut().read_to_string()
    }
}

pub fn ping(url: &str) -> bool {
    ureq::head(url).config().timeout_per_call(LIMIT).build().call().is_ok()
}
