//! The gateway: the shop's routes, and how long a customer waits for them.

pub mod repository;
pub mod service;

use std::time::Duration;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use tower_http::timeout::TimeoutLayer;

use crate::service::Shop;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

pub fn gateway(shop: Shop) -> Router {
    Router::new()
        .route("/checkout/{cart}", post(checkout))
        .layer(TimeoutLayer::with_status_code(StatusCode::GATEWAY_TIMEOUT, REQUEST_TIMEOUT))
        .with_state(shop)
}

async fn checkout(State(shop): State<Shop>, Path(cart): Path<i64>) -> Result<Json<i64>, StatusCode> {
    match shop.place_order(cart).await {
        Ok(order) => Ok(Json(order)),
        Err(error) => {
            eprintln!("checkout of cart {cart} failed: {error}");
            Err(StatusCode::BAD_GATEWAY)
        }
    }
}
