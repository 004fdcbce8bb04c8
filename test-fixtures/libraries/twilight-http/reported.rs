//! Fault: the client's timeout ends before the body.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
twilight-http = "0.16"
twilight-model = "0.16"

//- src/lib.rs
use twilight_http::Client;
use twilight_model::id::{Id, marker::ChannelMarker};

pub async fn greet(token: String, channel: Id<ChannelMarker>) -> anyhow::Result<u64> {
    let response = Client::new(token).create_message(channel).content("hello").await?;
    Ok(response.model().await?.id.get()) //~ missing-deadline
}
