//! The middleware gives each handler 10 s, and only the second handler's limit fits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
actix-web = "4"
reqwest = "0.13.6"
tokio = { version = "1.55.1", features = ["full"] }

//- src/main.rs
use std::time::Duration;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::ErrorGatewayTimeout;
use actix_web::middleware::{Next, from_fn};
use actix_web::{App, HttpServer, Result, web};
use tokio::time::timeout;

async fn limit(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> Result<ServiceResponse<impl MessageBody>> {
    timeout(Duration::from_secs(10), next.call(request)).await.map_err(ErrorGatewayTimeout)?
}

async fn quote() -> String {
    let call = reqwest::get("http://127.0.0.1:9001/quote");
    timeout(Duration::from_secs(30), call).await.is_ok().to_string() //~ timeout-inversion
}

async fn stock() -> String {
    let call = reqwest::get("http://127.0.0.1:9001/stock");
    timeout(Duration::from_secs(5), call).await.is_ok().to_string()
}

#[actix_web::main]
async fn main() -> std::io::Result<()> {
    let app = || {
        App::new()
            .wrap(from_fn(limit))
            .route("/quote", web::get().to(quote))
            .route("/stock", web::get().to(stock))
    };
    HttpServer::new(app).bind(("127.0.0.1", 8080))?.run().await
}
