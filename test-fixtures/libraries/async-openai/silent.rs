//! Fine: the client that it is given has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-openai = "0.43"
futures = "0.3"
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use async_openai::Client;
use async_openai::types::chat::CreateChatCompletionRequest;
use futures::StreamExt;

const LIMIT: Duration = Duration::from_secs(5);

pub async fn chat(request: CreateChatCompletionRequest) -> anyhow::Result<()> {
    let client = Client::new().with_http_client(reqwest::Client::builder().read_timeout(LIMIT).build()?);
    client.chat().create(request.clone()).await?;
    let mut chunks = client.chat().create_stream(request).await?;
    while let Some(chunk) = chunks.next().await {
        println!("{:?}", chunk?);
    }
    Ok(())
}
