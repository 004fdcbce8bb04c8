//! Fault: a client from an extension has no limit, and nor has the first read of a WebSocket.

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
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::{any, post};
use axum::{Extension, Router};

async fn import(Extension(client): Extension<reqwest::Client>, url: String) {
    client.get(url).send().await.ok(); //~ missing-deadline
}

async fn upgrade(request: WebSocketUpgrade) -> Response {
    request.on_upgrade(log_in)
}

async fn log_in(mut socket: WebSocket) {
    let credentials = socket.recv().await; //~ missing-deadline
    println!("{}", credentials.is_some());
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let routes = Router::new().route("/import", post(import)).route("/live", any(upgrade));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    Ok(axum::serve(listener, routes.layer(Extension(reqwest::Client::new()))).await?)
}
