//! Fault: the managed client has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
rocket = "0.5"

//- src/lib.rs
use rocket::{State, get, routes};

#[get("/ping")]
async fn ping(client: &State<reqwest::Client>) -> String {
    client.get("http://localhost/ping").send().await.is_ok().to_string() //~ missing-deadline
}

pub async fn serve() {
    let client = reqwest::Client::new();
    let _ = rocket::build().manage(client).mount("/", routes![ping]).launch().await;
}
