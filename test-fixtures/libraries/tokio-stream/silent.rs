//! Fine: a stream over a channel waits by design.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
tokio = { version = "1.55.1", features = ["full"] }
tokio-stream = { version = "0.1.19", features = ["net"] }

//- src/lib.rs
use tokio::sync::mpsc::Receiver;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

pub async fn print(lines: Receiver<String>) {
    let mut lines = ReceiverStream::new(lines);
    while let Some(line) = lines.next().await {
        println!("{line}");
    }
}
