//! Fault: the pinned behaviour version has no default limit on the response.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
aws-config = "1"
aws-sdk-dynamodb = "1"

//- src/lib.rs
use aws_config::BehaviorVersion;

pub async fn count(table: &str) -> anyhow::Result<i32> {
    let config = aws_config::defaults(BehaviorVersion::v2025_08_07()).load().await;
    let client = aws_sdk_dynamodb::Client::new(&config);
    let output = client.scan().table_name(table).send().await?; //~ missing-deadline
    Ok(output.count)
}
