//! Fault: the timeout is switched off.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
surf = "2.3"

//- src/lib.rs
pub async fn fetch(url: &str) -> surf::Result<String> {
    let client: surf::Client = surf::Config::new().set_timeout(None).try_into()?;
    client.get(url).recv_string().await //~ missing-deadline
}
