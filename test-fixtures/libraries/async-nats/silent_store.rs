//! Fine: a store's requests have 10 s.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
async-nats = "0.53"

//- src/lib.rs
pub async fn is_set(address: &str) -> anyhow::Result<bool> {
    let client = async_nats::ConnectOptions::new().connect(address).await?;
    let store = async_nats::jetstream::new(client).get_key_value("flags").await?;
    Ok(store.get("dark").await?.is_some())
}
