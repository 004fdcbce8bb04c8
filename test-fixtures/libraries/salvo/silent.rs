//! Fine: a hoop limits the handlers below it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.13"
salvo = "1"
tokio = { version = "1", features = ["full"] }

//- src/main.rs
use std::time::Duration;

use salvo::prelude::*;

const LIMIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
struct State {
    http: reqwest::Client,
}

#[handler]
async fn push(depot: &mut Depot) -> String {
    let state = depot.obtain::<State>().unwrap();
    state.http.post("http://localhost/push").send().await.is_ok().to_string()
}

#[tokio::main]
async fn main() {
    let router = Router::new()
        .hoop(affix_state::inject(State { http: reqwest::Client::new() }))
        .hoop(Timeout::new(LIMIT))
        .push(Router::with_path("push").post(push));
    Server::new(TcpListener::new("127.0.0.1:8080").bind().await).serve(router).await;
}
