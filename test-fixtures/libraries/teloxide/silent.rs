//! Fine: the default client has 17 s.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.12"
teloxide = "0.17"

//- src/lib.rs
use teloxide::prelude::*;

pub async fn greet(token: &str, chat: ChatId) -> anyhow::Result<()> {
    let bot = Bot::new(token);
    bot.send_message(chat, "hello").disable_notification(true).await?;
    Ok(())
}
