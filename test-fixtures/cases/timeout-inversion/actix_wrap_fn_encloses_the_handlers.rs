//! The closure gives each handler 10 s, and only the second handler's limit fits.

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

use actix_web::dev::Service;
use actix_web::error::ErrorGatewayTimeout;
use actix_web::{App, HttpServer, web};
use tokio::time::timeout;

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
            .wrap_fn(|request, service| {
                let reply = service.call(request);
                async move { timeout(Duration::from_secs(10), reply).await.map_err(ErrorGatewayTimeout)? }
            })
            .route("/quote", web::get().to(quote))
            .route("/stock", web::get().to(stock))
    };
    HttpServer::new(app).bind(("127.0.0.1", 8080))?.run().await
}
