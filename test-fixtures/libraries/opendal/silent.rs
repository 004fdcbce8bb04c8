//! Fine: the remote operator has a timeout layer, and local files wait by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
opendal = "0.59"

//- src/lib.rs
use opendal::layers::TimeoutLayer;
use opendal::services::{Fs, S3};
use opendal::{Operator, Result};

pub async fn download(path: &str) -> Result<()> {
    let remote = Operator::new(S3::default().bucket("archive"))?.layer(TimeoutLayer::new());
    let local = Operator::new(Fs::default().root("downloads"))?;
    local.write(path, remote.read(path).await?).await?;
    Ok(())
}
