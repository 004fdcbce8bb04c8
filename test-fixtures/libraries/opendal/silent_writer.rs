//! Fine: the writer has the limits of its operator's layer, and a loop over a listing is no retry.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
opendal = "0.59"

//- src/lib.rs
use futures::StreamExt;
use opendal::{Operator, services::S3};

pub async fn upload(part: Vec<u8>) -> opendal::Result<()> {
    let operator = Operator::new(S3::default().bucket("logs"))?.layer(opendal::layers::TimeoutLayer::new());
    let mut writer = operator.writer_with("today").chunk(8 << 20).await?;
    writer.write(part).await?;
    writer.close().await?;
    Ok(())
}

pub async fn count_missing(source: Operator, copy: Operator) -> opendal::Result<usize> {
    let mut entries = source.lister("/").await?;
    let mut missing = 0;
    while let Some(entry) = entries.next().await.transpose()? {
        if copy.stat(entry.path()).await.is_ok() {
            continue;
        }
        missing += 1;
    }
    Ok(missing)
}
