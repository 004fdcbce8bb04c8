//! Fine: a read limit on the agent, and a total on a request.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
ureq = "2"

//- src/lib.rs
use std::time::Duration;

pub fn page(url: &str) -> anyhow::Result<String> {
    let agent = ureq::builder().timeout_read(Duration::from_secs(5)).build();
    Ok(agent.get(url).call()?.into_string()?)
}

pub fn report(url: &str, text: &str) -> bool {
    ureq::post(url).timeout(Duration::from_secs(5)).send_string(text).is_ok()
}
