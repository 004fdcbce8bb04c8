//! Fault: an extractor and a middleware function each call a service for every request, with no limit.

use axum::extract::{FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::{Router, routing::get};

struct User;

impl FromRequestParts<()> for User {
    type Rejection = StatusCode;

    async fn from_request_parts(_: &mut Parts, _: &()) -> Result<Self, StatusCode> {
        let session = reqwest::get("http://127.0.0.1:9001/session").await; //~ missing-deadline
        session.map(|_| User).map_err(|_| StatusCode::UNAUTHORIZED)
    }
}

async fn audit(request: Request, next: Next) -> Response {
    let _ = reqwest::get("http://127.0.0.1:9002/audit").await; //~ missing-deadline
    next.run(request).await
}

async fn profile(_: User) -> &'static str {
    "welcome"
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let app = Router::new().route("/me", get(profile)).layer(middleware::from_fn(audit));
    axum::serve(tokio::net::TcpListener::bind("127.0.0.1:8080").await?, app).await?;
    Ok(())
}
