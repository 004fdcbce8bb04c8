//! Fault: a request handler waits for a converter that may never exit.

use axum::Router;
use axum::http::StatusCode;
use axum::routing::post;
use tokio::process::Command;

async fn render(page: String) -> std::io::Result<Vec<u8>> {
    let output = Command::new("render").arg(page).output().await?; //~ missing-deadline
    Ok(output.stdout)
}

async fn preview(page: String) -> Result<Vec<u8>, StatusCode> {
    render(page).await.or(Err(StatusCode::INTERNAL_SERVER_ERROR))
}

pub fn routes() -> Router {
    Router::new().route("/preview", post(preview))
}
