//! The timeout in the first function ends with the headers. In the second the copy has one too.

use std::io;
use std::time::Duration;

use futures::TryStreamExt;
use tokio::fs::File;
use tokio::time::timeout;
use tokio_util::io::StreamReader;

pub async fn download(url: &str, file: &mut File) -> anyhow::Result<u64> {
    let reply = timeout(Duration::from_secs(10), reqwest::get(url)).await??;
    let mut body = StreamReader::new(reply.bytes_stream().map_err(io::Error::other));
    Ok(tokio::io::copy(&mut body, file).await?) //~ missing-deadline
}

pub async fn download_in_time(url: &str, file: &mut File) -> anyhow::Result<u64> {
    let reply = timeout(Duration::from_secs(10), reqwest::get(url)).await??;
    let mut body = StreamReader::new(reply.bytes_stream().map_err(io::Error::other));
    Ok(timeout(Duration::from_secs(60), tokio::io::copy(&mut body, file)).await??)
}
