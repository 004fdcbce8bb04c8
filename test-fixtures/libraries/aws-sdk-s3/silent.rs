//! Fine: the service's own configuration adds a limit for each attempt.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
aws-config = "1"
aws-sdk-s3 = "1"

//- src/lib.rs
use std::time::Duration;

use aws_sdk_s3::Client;
use aws_sdk_s3::config::timeout::TimeoutConfig;
use aws_sdk_s3::config::{BehaviorVersion, Builder};

pub async fn remove(key: &str) -> anyhow::Result<()> {
    let shared = aws_config::load_defaults(BehaviorVersion::latest()).await;
    let limits = TimeoutConfig::builder().operation_attempt_timeout(Duration::from_secs(10)).build();
    let client = Client::from_conf(Builder::from(&shared).timeout_config(limits).build());
    client.delete_object().bucket("photos").key(key).send().await?;
    Ok(())
}
