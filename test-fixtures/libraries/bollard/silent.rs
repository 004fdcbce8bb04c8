//! Fine: a call has 120 s by default.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
bollard = "0.22"
tokio = "1"

//- src/lib.rs
pub async fn is_up() -> anyhow::Result<bool> {
    Ok(bollard::Docker::connect_with_defaults()?.ping().await.is_ok())
}
