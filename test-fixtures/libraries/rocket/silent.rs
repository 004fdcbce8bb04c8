//! Fine: the managed client has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
rocket = "0.5"

//- src/lib.rs
use std::time::Duration;

use rocket::{State, get, routes};

#[get("/ping")]
async fn ping(client: &State<reqwest::Client>) -> String {
    client.get("http://localhost/ping").send().await.is_ok().to_string()
}

pub async fn serve() {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap();
    let _ = rocket::build().manage(client).mount("/", routes![ping]).launch().await;
}
