//! Fault: the handler makes two 3 s requests in turn under a 5 s layer.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::post;
use reqwest::Client;
use tower_http::timeout::TimeoutLayer;

async fn order(State(http): State<Client>, base: String) -> StatusCode {
    if http.put(format!("{base}/stock")).send().await.is_err() {
        return StatusCode::BAD_GATEWAY;
    }
    let reply = http.put(format!("{base}/payment")).send().await;
    reply.map_or(StatusCode::BAD_GATEWAY, |reply| reply.status())
}

const LATE: StatusCode = StatusCode::GATEWAY_TIMEOUT;

pub fn routes() -> reqwest::Result<Router> {
    let http = Client::builder().timeout(Duration::from_secs(3)).build()?;
    let routes = Router::new().route("/orders", post(order)).with_state(http);
    Ok(routes.layer(TimeoutLayer::with_status_code(LATE, Duration::from_secs(5)))) //~ budget-overrun
}
