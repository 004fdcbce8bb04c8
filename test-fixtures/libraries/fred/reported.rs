//! Fault: connecting has a limit by default, and a command has none.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
fred = "10.1.0"

//- src/lib.rs
use fred::prelude::*;

pub async fn motto(url: &str) -> Result<String, Error> {
    let client = Builder::from_config(Config::from_url(url)?).build()?;
    client.init().await?;
    client.get("motto").await //~ missing-deadline
}
