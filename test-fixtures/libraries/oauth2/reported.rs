//! Fault: the client that it is handed has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
openidconnect = "4"

//- src/lib.rs
use openidconnect::core::CoreProviderMetadata;
use openidconnect::{IssuerUrl, reqwest};

pub async fn discover(issuer: IssuerUrl) -> anyhow::Result<CoreProviderMetadata> {
    let http = reqwest::ClientBuilder::new().build()?;
    Ok(CoreProviderMetadata::discover_async(issuer, &http).await?) //~ missing-deadline
}
