//! Fine: the application's own middleware times each handler, and serving waits by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
axum = "0.8"
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }

//- src/main.rs
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::Response;
use axum::routing::post;

async fn import(State(client): State<reqwest::Client>, url: String) {
    client.get(url).send().await.ok();
}

async fn limit(request: Request, next: Next) -> Result<Response, StatusCode> {
    let response = tokio::time::timeout(Duration::from_secs(5), next.run(request)).await;
    response.map_err(|_| StatusCode::GATEWAY_TIMEOUT)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let routes = Router::new().route("/import", post(import)).layer(from_fn(limit));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    let server = axum::serve(listener, routes.with_state(reqwest::Client::new()));
    let stop = async { tokio::signal::ctrl_c().await.unwrap() };
    Ok(server.with_graceful_shutdown(stop).await?)
}
