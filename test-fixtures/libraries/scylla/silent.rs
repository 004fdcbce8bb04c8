//! Fine: a request has 30 s by default.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
scylla = "1.9.0"

//- src/lib.rs
use scylla::client::session_builder::SessionBuilder;

pub async fn purge(node: &str) -> anyhow::Result<()> {
    let session = SessionBuilder::new().known_node(node).build().await?;
    let statement = session.prepare("TRUNCATE shop.carts").await?;
    session.execute_unpaged(&statement, ()).await?;
    Ok(())
}
