//! Fine: the handshake is timed, and a silent session ends.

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
use std::time::Duration;

use russh::client::{self, Config, Handler};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn log_in(address: &str, handler: impl Handler<Error = russh::Error> + 'static) -> anyhow::Result<()> {
    let config = Config { inactivity_timeout: Some(LIMIT), ..Config::default() };
    let mut session = tokio::time::timeout(LIMIT, client::connect(std::sync::Arc::new(config), address, handler)).await??;
    session.authenticate_password("me", "secret").await?;
    Ok(())
}
