//! Fine: the client that it is handed has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
openidconnect = "4"

//- src/lib.rs
use std::time::Duration;

use openidconnect::core::CoreProviderMetadata;
use openidconnect::{IssuerUrl, reqwest};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn discover(issuer: IssuerUrl) -> anyhow::Result<CoreProviderMetadata> {
    let http = reqwest::ClientBuilder::new().timeout(LIMIT).build()?;
    Ok(CoreProviderMetadata::discover_async(issuer, &http).await?)
}
