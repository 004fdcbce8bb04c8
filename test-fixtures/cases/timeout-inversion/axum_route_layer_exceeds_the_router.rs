//! Fault: the upload route asks for 120 s, but the layer around the merged router stops it at 30 s.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::post;
use sqlx::PgPool;
use tower_http::timeout::TimeoutLayer;

async fn upload(State(db): State<PgPool>, body: String) -> StatusCode {
    let insert = sqlx::query("INSERT INTO files (body) VALUES ($1)").bind(body);
    insert.execute(&db).await.map_or(StatusCode::BAD_GATEWAY, |_| StatusCode::CREATED)
}

const LATE: StatusCode = StatusCode::GATEWAY_TIMEOUT;

fn uploads() -> Router<PgPool> {
    let routes = Router::new().route("/files", post(upload));
    routes.layer(TimeoutLayer::with_status_code(LATE, Duration::from_secs(120))) //~ timeout-inversion
}

pub fn routes(db: PgPool) -> Router {
    let limit = TimeoutLayer::with_status_code(LATE, Duration::from_secs(30));
    Router::new().merge(uploads()).layer(limit).with_state(db)
}
