//! Fine: the 60 s report is routed after the 5 s layer, which therefore does not enclose it.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use sqlx::PgPool;
use tokio::time::timeout;
use tower_http::timeout::TimeoutLayer;

async fn ping() -> &'static str {
    "pong"
}

async fn report(State(db): State<PgPool>) -> StatusCode {
    let call = sqlx::query("CALL build_report()").execute(&db);
    match timeout(Duration::from_secs(60), call).await {
        Ok(Ok(_)) => StatusCode::OK,
        _ => StatusCode::BAD_GATEWAY,
    }
}

pub fn routes(db: PgPool) -> Router {
    let limit = TimeoutLayer::with_status_code(StatusCode::GATEWAY_TIMEOUT, Duration::from_secs(5));
    Router::new().route("/ping", get(ping)).layer(limit).route("/report", post(report)).with_state(db)
}
