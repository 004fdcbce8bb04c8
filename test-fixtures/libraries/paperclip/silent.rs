//! Fine: the client that the handler is given has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
actix-web = "4"
paperclip = { version = "0.9", features = ["actix4"] }
reqwest = "0.12"

//- src/main.rs
use std::time::Duration;

use actix_web::{App, HttpServer};
use paperclip::actix::web::{self, Data};
use paperclip::actix::{OpenApiExt, api_v2_operation};
use reqwest::Client;

#[api_v2_operation]
async fn probe(client: Data<Client>, url: String) -> String {
    client.head(url).send().await.is_ok().to_string()
}

#[actix_web::main]
async fn main() -> std::io::Result<()> {
    let client = Data::new(Client::builder().timeout(Duration::from_secs(5)).build().unwrap());
    let app = move || {
        let hooks = web::scope("/hooks").service(web::resource("/probe").route(web::post().to(probe)));
        App::new().wrap_api().app_data(client.clone()).service(hooks).with_json_spec_at("/spec").build()
    };
    HttpServer::new(app).bind("127.0.0.1:8080")?.run().await
}
