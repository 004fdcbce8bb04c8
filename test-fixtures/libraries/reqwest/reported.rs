//! Fault: no limit, a connect limit alone, a body read outside the timer, and a default switched off.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use reqwest::Client;

pub async fn shortcut(url: &str) -> reqwest::Result<String> {
    let response = reqwest::get(url).await?; //~ missing-deadline
    response.text().await
}

pub async fn connect_only(url: &str) -> anyhow::Result<()> {
    let client = Client::builder().connect_timeout(Duration::from_secs(2)).build()?;
    client.delete(url).send().await?; //~ missing-deadline
    Ok(())
}

pub async fn late_body(url: &str) -> anyhow::Result<String> {
    let response = tokio::time::timeout(Duration::from_secs(2), Client::new().get(url).send()).await??;
    Ok(response.text().await?) //~ missing-deadline
}

pub fn switched_off(url: &str) -> anyhow::Result<()> {
    let client = reqwest::blocking::Client::builder().timeout(None).build()?;
    client.head(url).send()?; //~ missing-deadline
    Ok(())
}
