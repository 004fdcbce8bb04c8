//! Fault: the client has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
pollster = "1"
reqwest = "0.13"

//- src/lib.rs
pub fn ping() -> bool {
    let client = pollster::block_on(async { reqwest::Client::new() });
    pollster::block_on(client.get("http://localhost/ping").send()).is_ok() //~ missing-deadline
}
