//! Fault: the profile switches the default limit off.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
scylla = "1.9.0"

//- src/lib.rs
use scylla::client::execution_profile::ExecutionProfile;
use scylla::client::session_builder::SessionBuilder;

pub async fn purge(node: &str) -> anyhow::Result<()> {
    let profile = ExecutionProfile::builder().request_timeout(None).build().into_handle();
    let session =
        SessionBuilder::new().known_node(node).default_execution_profile_handle(profile).build().await?;
    session.query_unpaged("TRUNCATE shop.carts", ()).await?; //~ missing-deadline
    Ok(())
}
