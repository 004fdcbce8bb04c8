//! Fault: a limit on the request's body is none on the handler.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
axum = "0.8"
reqwest = "0.13"
tower-http = "0.7"

//- src/lib.rs
use std::time::Duration;

use axum::Router;
use axum::routing::post;
use tower_http::timeout::RequestBodyTimeoutLayer;

async fn import(url: String) {
    reqwest::get(url).await.ok(); //~ missing-deadline
}

pub fn routes() -> Router {
    Router::new().route("/import", post(import)).layer(RequestBodyTimeoutLayer::new(Duration::from_secs(5)))
}
