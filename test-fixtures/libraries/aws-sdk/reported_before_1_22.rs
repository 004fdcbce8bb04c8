//! Fault: in the locked runtime even the latest behaviour version has no default limit on the response.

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
version = "1.21.0"
source = "registry+https://github.com/rust-lang/crates.io-index"

//- src/lib.rs
pub async fn enqueue(queue: &str, text: &str) -> anyhow::Result<()> {
    let config = aws_config::load_defaults(aws_config::BehaviorVersion::latest()).await;
    let client = aws_sdk_sqs::Client::new(&config);
    client.send_message().queue_url(queue).message_body(text).send().await?; //~ missing-deadline
    Ok(())
}
