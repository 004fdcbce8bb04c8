//! Fault: the handler's state carries the shutdown token, and the export is given a new one.

use axum::Router;
use axum::extract::State;
use axum::routing::post;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

#[derive(Clone)]
struct App {
    db: PgPool,
    shutdown: CancellationToken,
}

async fn export(db: &PgPool, stop: CancellationToken) -> bool {
    let call = sqlx::query("CALL export_all()").execute(db);
    matches!(stop.run_until_cancelled(call).await, Some(Ok(_)))
}

async fn handle(State(app): State<App>) -> String {
    export(&app.db, CancellationToken::new()).await.to_string() //~ fresh-root-context
}

pub fn routes(db: PgPool, shutdown: CancellationToken) -> Router {
    Router::new().route("/export", post(handle)).with_state(App { db, shutdown })
}
