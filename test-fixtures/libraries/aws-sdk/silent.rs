//! Fine: the latest behaviour version has a default, and an older one is given an operation timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
aws-config = "1"
aws-sdk-sqs = "1"

//- Cargo.lock
version = 4

[[package]]
name = "aws-smithy-runtime-api"
version = "1.23.1"
source = "registry+https://github.com/rust-lang/crates.io-index"

//- src/lib.rs
use std::time::Duration;

use aws_config::BehaviorVersion;
use aws_config::timeout::TimeoutConfig;
use aws_sdk_sqs::Client;

pub async fn enqueue(queue: &str, text: &str) -> anyhow::Result<()> {
    let config = aws_config::load_defaults(BehaviorVersion::latest()).await;
    Client::new(&config).send_message().queue_url(queue).message_body(text).send().await?;
    Ok(())
}

pub async fn purge(queue: &str) -> anyhow::Result<()> {
    let limits = TimeoutConfig::builder().operation_timeout(Duration::from_secs(10)).build();
    let config = aws_config::defaults(BehaviorVersion::v2025_08_07()).timeout_config(limits).load().await;
    Client::new(&config).purge_queue().queue_url(queue).send().await?;
    Ok(())
}
