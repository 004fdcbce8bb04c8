//! Fault: the agent has no limit, and the function that uses it never names its type.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
ureq = "3"

//- src/lib.rs
fn shared() -> ureq::Agent {
    ureq::Agent::config_builder().https_only(true).build().into()
}

pub fn ping(url: &str) -> bool {
    shared().head(url).call().is_ok() //~ missing-deadline
}
