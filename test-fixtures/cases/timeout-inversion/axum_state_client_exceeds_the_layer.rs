//! Fault: the client in the router's state may take 25 s, and the layer allows a request 10 s.

use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use reqwest::Client;
use tower_http::timeout::TimeoutLayer;

#[derive(Clone)]
struct App {
    http: Client,
    base: String,
}

async fn stock(State(app): State<App>) -> StatusCode {
    let reply = app.http.get(&app.base).send().await;
    reply.map_or(StatusCode::BAD_GATEWAY, |reply| reply.status())
}

pub fn routes(base: String) -> reqwest::Result<Router> {
    let http = Client::builder().timeout(Duration::from_secs(25)).build()?; //~ timeout-inversion
    let limit = TimeoutLayer::with_status_code(StatusCode::GATEWAY_TIMEOUT, Duration::from_secs(10));
    Ok(Router::new().route("/stock", get(stock)).layer(limit).with_state(App { http, base }))
}
