//! Fine: the engine's token cannot be named from the plugin's crate.
//- Cargo.toml
[workspace]
members = ["engine", "plugin"]
//- engine/Cargo.toml
[package]
name = "engine"
edition = "2024"
[dependencies]
tokio-util = "0.7"
//- engine/src/lib.rs
pub struct Handle {
    pub name: String,
    pub(crate) stop: tokio_util::sync::CancellationToken,
}
//- plugin/Cargo.toml
[package]
name = "plugin"
edition = "2024"
[dependencies]
engine = { path = "../engine" }
tokio = "1"
tokio-util = "0.7"
//- plugin/src/lib.rs
use tokio_util::sync::CancellationToken;

pub fn start(handle: engine::Handle) -> CancellationToken {
    let own = CancellationToken::new();
    let seen = own.clone();
    tokio::spawn(async move {
        seen.cancelled().await;
        println!("{} stops", handle.name);
    });
    own
}
