//! Fault: retries are no limit, and the operator has no timeout layer.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
opendal = "0.59"

//- src/lib.rs
use opendal::layers::RetryLayer;
use opendal::services::S3;
use opendal::{Buffer, Operator, Result};

pub async fn start_of(path: &str) -> Result<Buffer> {
    let operator = Operator::new(S3::default().bucket("archive"))?.layer(RetryLayer::new());
    operator.stat(path).await?; //~ missing-deadline
    operator.read_with(path).range(0..512).await //~ missing-deadline
}
