//! Fine: stopping a server waits by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
actix-web = "4"
reqwest = "0.13"

//- src/lib.rs
pub async fn run(server: actix_web::dev::ServerHandle) {
    let _ = server.stop(true).await;
}
