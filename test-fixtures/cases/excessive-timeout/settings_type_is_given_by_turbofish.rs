//! The defaults of `from_str::<Settings>` are milliseconds, and the first client reads them as seconds.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
reqwest = "0.13.6"
serde = { version = "1.0.230", features = ["derive"] }
tokio = { version = "1.55.1", features = ["full"] }
toml = "0.9"

//- src/main.rs
use std::time::Duration;

use reqwest::Client;

#[derive(serde::Deserialize)]
struct Settings {
    url: String,
    #[serde(default = "default_limit")]
    limit: u64,
}

fn default_limit() -> u64 {
    30_000
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let settings = toml::from_str::<Settings>(&std::fs::read_to_string("app.toml")?)?;
    let slow = Client::builder().timeout(Duration::from_secs(settings.limit)).build()?; //~ excessive-timeout
    slow.get(&settings.url).send().await?;
    let quick = Client::builder().timeout(Duration::from_millis(settings.limit)).build()?;
    quick.get(&settings.url).send().await?;
    Ok(())
}
