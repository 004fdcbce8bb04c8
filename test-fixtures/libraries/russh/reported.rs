//! Fault: neither the handshake nor the session has a limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
russh = "0.67"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use russh::client::{self, Config, Handler};

pub async fn log_in(address: &str, handler: impl Handler<Error = russh::Error> + 'static) -> anyhow::Result<()> {
    let config = Config::default();
    let mut session = client::connect(std::sync::Arc::new(config), address, handler).await?; //~ missing-deadline
    session.authenticate_password("me", "secret").await?; //~ missing-deadline
    Ok(())
}
