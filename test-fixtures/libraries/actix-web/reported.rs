//! Fault: `client_request_timeout` does not limit handlers, however they are registered.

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

use actix_web::{App, HttpServer, post, web};
use reqwest::Client;

#[post("/import")]
async fn import(client: web::Data<Client>, url: String) -> String {
    client.get(url).send().await.is_ok().to_string() //~ missing-deadline
}

async fn preview(client: web::Data<Client>, url: String) -> String {
    client.head(url).send().await.is_ok().to_string() //~ missing-deadline
}

fn admin(config: &mut web::ServiceConfig) {
    config.service(web::resource("/preview").route(web::post().to(preview)));
}

#[actix_web::main]
async fn main() -> std::io::Result<()> {
    let client = web::Data::new(Client::new());
    let server =
        HttpServer::new(move || App::new().app_data(client.clone()).service(import).configure(admin));
    server.client_request_timeout(Duration::from_secs(5)).bind("127.0.0.1:8080")?.run().await
}
