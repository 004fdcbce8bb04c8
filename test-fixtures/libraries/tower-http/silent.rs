//! Fine: the timeout layer counts inside a `ServiceBuilder` and inside a tuple.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
axum = "0.8"
reqwest = "0.13"
tower = "0.5"
tower-http = "0.7"

//- src/lib.rs
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::post;
use tower::ServiceBuilder;
use tower_http::timeout::TimeoutLayer;
use tower_http::trace::TraceLayer;

fn limit() -> TimeoutLayer {
    TimeoutLayer::with_status_code(StatusCode::GATEWAY_TIMEOUT, Duration::from_secs(5))
}

async fn import(url: String) {
    reqwest::get(url).await.ok();
}

async fn preview(url: String) {
    reqwest::get(url).await.ok();
}

pub fn imports() -> Router {
    let stack = ServiceBuilder::new().layer(TraceLayer::new_for_http()).layer(limit());
    Router::new().route("/import", post(import)).layer(stack)
}

pub fn previews() -> Router {
    Router::new().route("/preview", post(preview)).layer((TraceLayer::new_for_http(), limit()))
}
