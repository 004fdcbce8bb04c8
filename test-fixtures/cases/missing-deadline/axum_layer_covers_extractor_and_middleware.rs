//! Fine: the outermost layer limits what an extractor and a middleware function do.

use std::time::Duration;

use axum::extract::{FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::{Router, routing::get};
use tower_http::timeout::TimeoutLayer;

struct User;

impl FromRequestParts<()> for User {
    type Rejection = StatusCode;

    async fn from_request_parts(_: &mut Parts, _: &()) -> Result<Self, StatusCode> {
        let session = reqwest::get("http://127.0.0.1:9001/session").await;
        session.map(|_| User).map_err(|_| StatusCode::UNAUTHORIZED)
    }
}

async fn audit(request: Request, next: Next) -> Response {
    let _ = reqwest::get("http://127.0.0.1:9002/audit").await;
    next.run(request).await
}

async fn profile(_: User) -> &'static str {
    "welcome"
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let limit = TimeoutLayer::with_status_code(StatusCode::GATEWAY_TIMEOUT, Duration::from_secs(10));
    let app = Router::new().route("/me", get(profile)).layer(middleware::from_fn(audit)).layer(limit);
    axum::serve(tokio::net::TcpListener::bind("127.0.0.1:8080").await?, app).await?;
    Ok(())
}
