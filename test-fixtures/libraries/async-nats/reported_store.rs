//! Fault: the store's requests have their limit lifted.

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
    let client = async_nats::ConnectOptions::new().request_timeout(None).connect(address).await?;
    let store = async_nats::jetstream::new(client).get_key_value("flags").await?; //~ missing-deadline
    Ok(store.get("dark").await?.is_some()) //~ missing-deadline
}
