//! Fault: in ureq 2 only the connect has a limit.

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
    let agent = ureq::AgentBuilder::new().timeout_connect(Duration::from_secs(2)).build();
    let response = agent.get(url).set("accept", "text/html").call()?; //~ missing-deadline
    Ok(response.into_string()?)
}

pub fn report(url: &str, text: &str) -> bool {
    ureq::post(url).send_string(text).is_ok() //~ missing-deadline
}
