//! Fine: serving waits by design, and the handler's client has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
axum = "0.8"
axum-server = "0.9"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

async fn ping() -> String {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap();
    client.get("http://localhost/ping").send().await.is_ok().to_string()
}

pub async fn serve(address: std::net::SocketAddr) {
    let router = axum::Router::new().route("/ping", axum::routing::get(ping));
    let _ = axum_server::bind(address).serve(router.into_make_service()).await;
}
