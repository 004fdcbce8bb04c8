//! Fault: the writer has no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
opendal = "0.59"

//- src/lib.rs
use opendal::{Operator, services::S3};

pub async fn upload(part: Vec<u8>) -> opendal::Result<()> {
    let operator = Operator::new(S3::default().bucket("logs"))?;
    let mut writer = operator.writer_with("today").chunk(8 << 20).await?;
    writer.write(part).await?; //~ missing-deadline
    writer.close().await?; //~ missing-deadline
    Ok(())
}
