//! Fault: the handler's client has no timeout.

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
async fn ping() -> String {
    let client = reqwest::Client::new();
    client.get("http://localhost/ping").send().await.is_ok().to_string() //~ missing-deadline
}

pub async fn serve(address: std::net::SocketAddr) {
    let router = axum::Router::new().route("/ping", axum::routing::get(ping));
    let _ = axum_server::bind(address).serve(router.into_make_service()).await;
}
