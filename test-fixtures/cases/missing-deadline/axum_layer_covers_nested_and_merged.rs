//! Fine: the layer is added last, so it wraps the nested and the merged routes alike.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use reqwest::Client;
use tower_http::timeout::TimeoutLayer;

#[derive(Clone)]
struct App {
    http: Client,
    base: String,
}

async fn stock(State(App { http, base }): State<App>) -> StatusCode {
    let reply = http.get(base).send().await;
    reply.map_or(StatusCode::BAD_GATEWAY, |reply| reply.status())
}

async fn refill(State(app): State<App>) -> StatusCode {
    let reply = app.http.put(app.base).send().await;
    reply.map_or(StatusCode::BAD_GATEWAY, |reply| reply.status())
}

fn admin() -> Router<App> {
    Router::new().route("/refill", post(refill))
}

pub fn routes(base: String) -> Router {
    let shop = Router::new().route("/stock", get(stock));
    let limit = TimeoutLayer::with_status_code(StatusCode::GATEWAY_TIMEOUT, Duration::from_secs(5));
    Router::new()
        .nest("/shop", shop)
        .merge(admin())
        .layer(limit)
        .with_state(App { http: Client::new(), base })
}
