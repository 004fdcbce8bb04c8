//! Fine: the connect and each read have a limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
octocrab = "0.55"

//- src/lib.rs
use std::time::Duration;

use octocrab::{Octocrab, Result};

const LIMIT: Option<Duration> = Some(Duration::from_secs(10));

pub async fn title(number: u64) -> Result<String> {
    let github = Octocrab::builder().set_connect_timeout(LIMIT).set_read_timeout(LIMIT).build()?;
    Ok(github.issues("rust-lang", "rust").get(number).await?.title)
}
