//! Fine: the application's own middleware times each handler, also those added after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
actix-web = "4"
reqwest = "0.13"

//- src/main.rs
use std::time::Duration;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::ErrorGatewayTimeout;
use actix_web::middleware::{Next, from_fn};
use actix_web::rt::time::timeout;
use actix_web::{App, HttpServer, Result, post, web};

#[post("/import")]
async fn import(url: String) -> String {
    reqwest::get(url).await.is_ok().to_string()
}

async fn preview(url: String) -> String {
    reqwest::get(url).await.is_ok().to_string()
}

async fn limit(request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse> {
    timeout(Duration::from_secs(5), next.call(request)).await.map_err(ErrorGatewayTimeout)?
}

#[actix_web::main]
async fn main() -> std::io::Result<()> {
    let app = || App::new().wrap(from_fn(limit)).service(import).route("/preview", web::post().to(preview));
    HttpServer::new(app).bind("127.0.0.1:8080")?.run().await
}
