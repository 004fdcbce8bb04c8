//! Fine: the middleware that times handlers still counts when another follows it in the stack.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
axum = "0.8"
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }
tower = "0.5"

//- src/lib.rs
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::post;

async fn import(url: String) {
    reqwest::get(url).await.ok();
}

async fn limit(request: Request, next: Next) -> Response {
    let response = tokio::time::timeout(Duration::from_secs(5), next.run(request)).await;
    response.unwrap_or_else(|_| axum::http::StatusCode::GATEWAY_TIMEOUT.into_response())
}

async fn log(request: Request, next: Next) -> Response {
    println!("{}", request.uri());
    next.run(request).await
}

pub fn routes() -> Router {
    let stack = tower::ServiceBuilder::new().layer(from_fn(limit)).layer(from_fn(log));
    Router::new().route("/import", post(import)).layer(stack)
}
