//! Fault: the default client has no timeout.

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
use async_openai::Client;
use async_openai::types::chat::CreateChatCompletionRequest;
use futures::StreamExt;

pub async fn chat(request: CreateChatCompletionRequest) -> anyhow::Result<()> {
    let client = Client::new();
    client.chat().create(request.clone()).await?; //~ missing-deadline
    let mut chunks = client.chat().create_stream(request).await?;
    while let Some(chunk) = chunks.next().await { //~ missing-deadline
        println!("{:?}", chunk?);
    }
    Ok(())
}
