//! Fault: nothing limits the opening of the stream.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
futures = "0.3"
reqwest = "0.12"
reqwest-eventsource = "0.6"

//- src/lib.rs
use futures::StreamExt;
use reqwest_eventsource::RequestBuilderExt;

pub async fn follow(url: &str) -> anyhow::Result<()> {
    let client = reqwest::Client::new();
    let mut events = client.get(url).eventsource()?;
    while let Some(event) = events.next().await { //~ missing-deadline
        println!("{:?}", event?);
    }
    Ok(())
}
