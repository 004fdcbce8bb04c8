//! Fine: a request has 10 s, and the one body that is read is timed.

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
use std::time::Duration;

use twilight_http::Client;
use twilight_model::id::{Id, marker::ChannelMarker};

pub async fn greet(token: String, channel: Id<ChannelMarker>) -> anyhow::Result<String> {
    let client = Client::builder().token(token).build();
    client.create_message(channel).content("hello").await?;
    let user = async { anyhow::Ok(client.current_user().await?.model().await?) };
    Ok(tokio::time::timeout(Duration::from_secs(20), user).await??.name)
}
