//! Fault: the default agent has no limit, and limits up to the headers leave the body open.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = "3"

//- src/lib.rs
use std::time::Duration;

const LIMIT: Option<Duration> = Some(Duration::from_secs(5));

pub fn ping(url: &str) -> bool {
    ureq::head(url).call().is_ok() //~ missing-deadline
}

pub fn page(url: &str) -> Result<String, ureq::Error> {
    let config = ureq::Agent::config_builder().timeout_connect(LIMIT).timeout_recv_response(LIMIT).build();
    let mut response = config.new_agent().get(url).call()?;
    response.body_mut().read_to_string() //~ missing-deadline
}
